// Whose work each commit is: a person's, an AI agent's or a bot's.
import { type CommitTable, MARK, type Person } from '../history/table.js';
import { parseMailmap } from './mailmap.js';
import { type Account, type AccountSettings, knownAccount, listedAccount } from './messages/accounts.js';
import { messageReader } from './messages/message.js';

/** `human` means only that no marker of an agent or a bot was found. */
export const AUTHOR = { human: 0, ai: 1, bot: 2 } as const;

function authorOf(account: Account, marks: number): number {
  if (account === 'person') return marks & MARK.ai ? AUTHOR.ai : AUTHOR.human;
  if (account === 'agent') return AUTHOR.ai;
  if (account === 'bot' || marks & (MARK.release | MARK.bump)) return AUTHOR.bot;
  if (account === 'agentBot' || marks & MARK.ai) return AUTHOR.ai;
  return marks & MARK.person ? AUTHOR.human : AUTHOR.bot;
}

/** One of `AUTHOR` for each commit. A bot as committer changes nothing: merge queues commit people's work. */
export function classifyAuthors(table: CommitTable, options: { mailmap: string } & AccountSettings): Uint8Array {
  const canonical = parseMailmap(options.mailmap);
  const accounts = table.people.map((written) => {
    const person = canonical(written);
    return listedAccount(options, person, written) ?? knownAccount(person);
  });
  const authors = new Uint8Array(table.size);
  for (let commit = 0; commit < table.size; commit++) {
    const author = authorOf(accounts[table.author[commit]], table.marks[commit]);
    const committer = accounts[table.committer[commit]];
    const isCommittedByAgent = committer === 'agent' || committer === 'agentBot';
    authors[commit] = author === AUTHOR.human && isCommittedByAgent ? AUTHOR.ai : author;
  }
  return authors;
}

/** Whether one commit is a bot's, and so left out of co-change. The rules are those above, without a .mailmap. */
export function botFinder({ agents, bots, notBots }: AccountSettings): (author: Person, message: string) => boolean {
  const settings = { agents, bots, notBots };
  let read: ReturnType<typeof messageReader> | undefined;
  return (author, message) => {
    const account = listedAccount(settings, author) ?? knownAccount(author);
    if (account !== 'relay' && account !== 'agentBot') return account === 'bot';
    read ??= messageReader([], settings);
    return authorOf(account, read(message).marks) === AUTHOR.bot;
  };
}
