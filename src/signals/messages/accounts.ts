// Whether a name and an address are those of a person, an AI agent or a bot.
import type { Person } from '../../history/table.js';
import type { Settings } from '../../settings/settings.js';
import { AGENTS, type Agent, BOT_ADDRESSES, BOT_NAMES, UPKEEP_BOTS } from './account-rules.js';
import { anyOf, wording } from './references.js';

/**
 * - `agentBot` is an agent under a bot's name, which projects also use to cut releases.
 * - `relay` is a bot that may land the work of others, as merge and sync bots do.
 * - `bot` makes only changes of its own.
 */
export type Account = 'person' | 'agent' | 'agentBot' | 'relay' | 'bot';

export type AccountSettings = Partial<Record<'agents' | 'bots' | 'notBots', Readonly<Settings['bots']>>>;

function column(read: (agent: Agent) => string | undefined): string {
  return anyOf(AGENTS.flatMap((agent) => read(agent) ?? [])).source;
}

const TOOLS = column(({ tool }) => tool);
const AGENT_ADDRESS = wording`^(?:${column(({ address }) => address)})$`;
const AGENT_LOGIN = wording`^(?:${column(({ login }) => login)})$`;
const AGENT_APP = wording`^(?:${column(({ app, tool }) => app ?? tool)})\b[\w-]{0,40}\[bot\]$`;
const AGENT_NAME = wording`^(?:${column(({ name }) => name)}|(?:${TOOLS})[ _-](?:agent\b|ai\b|bot$|cli$|code$))`;
/** Alone, or before a model or a version, but not before a surname. */
const TOOL = wording`^(?:(?:anthropic|openai|google) )?(?:${TOOLS}|llm|ai)
  (?:$| ?[^\w\s-]| -|[ -]\S{0,20}\d|[ -]?(?:coder?|cli|agent|ai)\b)`;

const UPKEEP_BOT = anyOf(UPKEEP_BOTS);
const BOT_NAME = anyOf(BOT_NAMES);
const BOT_ADDRESS = anyOf(BOT_ADDRESSES);
/** A project's own machine, even when the project is an agent: `gemini-cli-robot`. */
const MACHINE = /[ _.-](?:robot|ci|automation|releases?)$/i;
/** People choose such addresses too, so they count only beside a name that is not a full personal one. */
const BOT_LIKE_ADDRESS = /(?:^|[_.+-])(?:ro)?bot@/i;
const FULL_NAME = /^(?!.*\b(?:Account|Action|Auto|Build|Deploy|Release|Service|Sync|Team|Updat))\p{Lu}\S* \p{L}/u;

function loginOf(email: string): string {
  return /^(?:\d+\+)?([^@]+)@users\.noreply\.github\.com$/i.exec(email)?.[1] ?? '';
}

/** Whether text that comes with no address names an agent. */
export function namesTool(text: string): boolean {
  return TOOL.test(text) || AGENT_NAME.test(text);
}

export function knownAccount({ name, email }: Person): Account {
  const login = loginOf(email);
  if (UPKEEP_BOT.test(name) || UPKEEP_BOT.test(login)) return 'bot';
  if (AGENT_ADDRESS.test(email) || AGENT_LOGIN.test(login)) return 'agent';
  const isBot =
    BOT_NAME.test(name) || BOT_ADDRESS.test(email) || (BOT_LIKE_ADDRESS.test(email) && !FULL_NAME.test(name));
  if (AGENT_APP.test(login) || AGENT_APP.test(name) || AGENT_NAME.test(name)) {
    if (MACHINE.test(name)) return 'bot';
    return isBot ? 'agentBot' : 'agent';
  }
  return isBot ? 'relay' : 'person';
}

/** `*` matches any text. Pieces are searched for in turn, so no pattern can take long. */
function matchesWildcard(pattern: string, text: string): boolean {
  const [first, ...pieces] = pattern.split('*');
  const last = pieces.pop();
  if (last === undefined) return text === first;
  if (!text.startsWith(first)) return false;
  let position = first.length;
  for (const piece of pieces) {
    const found = text.indexOf(piece, position);
    if (found < 0) return false;
    position = found + piece.length;
  }
  return text.slice(position).endsWith(last);
}

/** Whether an entry of `agents`, `bots` or `notBots` names this account. */
export function isNamedBy(entry: string, { name, email }: Person): boolean {
  const pattern = entry.trim().toLowerCase();
  return [name, email, loginOf(email), `${name} <${email}>`].some(
    (text) => text !== '' && matchesWildcard(pattern, text.toLowerCase()),
  );
}

/** What the settings say of an account, if anything. The narrower lists win, so they can make exceptions to `bots`. */
export function listedAccount(settings: AccountSettings, ...spellings: Person[]): Account | undefined {
  const isIn = (list: readonly string[] = []): boolean =>
    list.some((entry) => spellings.some((person) => isNamedBy(entry, person)));
  if (isIn(settings.agents)) return 'agent';
  if (isIn(settings.notBots)) return 'person';
  return isIn(settings.bots) ? 'bot' : undefined;
}
