// Which accounts are AI agents and which are bots. To teach the miner one more, add a line to a table.

/** Each field is a pattern in any letter case. Addresses and logins decide: people are called Claude, Devin and Jules. */
export interface Agent {
  /** Its plain name, which is enough in a trailer with no address, as in `Assisted-by: Codex`. */
  tool: string;
  /** The start of the login of its app, which ends in `[bot]`. By default, `tool`. */
  app?: string;
  /** Whole addresses. People work at these companies too, so a domain alone is not enough. */
  address?: string;
  /** Whole logins on GitHub. */
  login?: string;
  /** The start of names of products and models, which no person bears. */
  name?: string;
}

export const AGENTS: Agent[] = [
  { tool: 'aider', address: '(no-?reply|aider)@aider[.](chat|dev)', name: 'aider($| [(])|.*[(]aider[)]$' },
  { tool: 'amazon[ -]q', name: 'amazon q( developer)?$' },
  { tool: 'amp', app: 'ampcode', address: 'amp@ampcode[.]com' },
  { tool: 'antigravity', name: '(google )?antigravity' },
  { tool: 'auggie|augment', app: 'augment(code)?', address: '(no-?reply|auggie)@augmentcode[.]com' },
  {
    tool: 'claude',
    app: 'claude|anthropic',
    address: '(no-?reply|claude(-code)?)@anthropic[.]com',
    login: 'claude',
    name: 'claude[ -]?(code\\b|opus|sonnet|haiku|(\\w+ )?\\d)|(opus|sonnet|haiku) \\d',
  },
  { tool: 'cline', address: '(no-?reply|cline)@cline[.]bot' },
  { tool: 'coderabbit(ai)?' },
  {
    tool: 'codex',
    app: 'codex|chatgpt|openai',
    address: '(no-?reply|codex)@openai[.]com',
    login: 'codex',
    name: '(openai )?codex($| cli)|chatgpt|gpt-\\d',
  },
  { tool: 'copilot', address: 'copilot@(github|microsoft)[.]com', login: 'copilot', name: '(github )?copilot\\b' },
  { tool: 'crush', address: 'crush@charm[.]land' },
  { tool: 'cursor', address: '((cursor)?agent|ai|no-?reply)@cursor[.](com|sh)', login: 'cursoragent', name: 'cursor$' },
  { tool: 'devin', address: '(no-?reply|devin)@(devin|cognition)[.]ai' },
  { tool: 'factory([ -]droid)?|droid', app: 'factory-droid', address: '(droid|no-?reply)@factory[.]ai' },
  {
    tool: 'gemini',
    address: 'gemini(-cli|-code-assist)?@google[.]com',
    login: 'gemini-cli',
    name: '(google )?gemini[ -](cli|code|pro|flash|\\d)',
  },
  { tool: 'jules', app: '(google-labs-)?jules', name: 'google jules' },
  { tool: 'junie', app: '(jetbrains-)?junie', address: 'junie@jetbrains[.]com' },
  { tool: 'kilo ?code', app: 'kilo-?code', name: 'kilo ?code' },
  { tool: 'kimi', name: 'kimi[ -](cli|code|k\\d)' },
  { tool: 'kiro', login: 'kiro-agent' },
  { tool: 'lovable', app: 'lovable|gpt-engineer', address: 'no-?reply@lovable[.]dev' },
  { tool: 'opencode', address: '(no-?reply|opencode)@opencode[.]ai', login: 'opencode', name: 'opencode$' },
  { tool: 'openhands', address: '(openhands|opendevin)@all-hands[.]dev', login: 'openhands-agent', name: 'openhands$' },
  { tool: 'qwen', address: 'qwen(-coder?)?@alibabacloud[.]com', name: 'qwen(\\d|[ -]?code)' },
  { tool: 'replit', address: 'agent@replit[.]com', name: 'replit assistant' },
  { tool: 'roo ?code', app: 'roomote', address: 'roomote@roocode[.]com', name: 'roo ?code' },
  { tool: 'warp', app: 'warp-agent', address: '(oz-)?agent@warp[.]dev' },
  { tool: 'windsurf', name: 'windsurf($| cascade)' },
];

/** Names and logins of bots that keep a project up to date. Their changes are their own, whoever else is credited. */
export const UPKEEP_BOTS = [
  '^(dependabot|renovate(bot)?|greenkeeper(io)?|depfu|snyk-bot|pyup-bot|scala[ -]steward|pre-commit-ci|autofix-ci)\\b',
  '^(semantic-release|release-please|release-plz|changeset-bot|allcontributors|imgbot)\\b|releaser$',
  '^((hosted )?weblate|transifex|crowdin)\\b',
  '\\b(releases?|deps|dependency|dependencies|version|changelog|l10n)[ _.-]?(\\[bot\\]|(ro)?bot|automation)$',
];

/** Names of other bots, which may land people's work. "Bot" must be a word of its own: people are called Talbot. */
export const BOT_NAMES = [
  '\\[bot\\]',
  '(^|[ _.-])((ro)?bot|ci|automation)$',
  '^(jenkins|bors|homu|copybara(-service)?|\\w*[ -]?mergebot)$',
  '^github[ -]actions?\\b',
];

export const BOT_ADDRESSES = ['\\[bot\\]', '^(github-)?actions?@github[.]com$', '@(dependabot|renovateapp)[.]com$'];
