// Which recorded commands may be re-run. An artifact arrives in pull requests, so whatever is not listed is refused.
// Git accepts abbreviations of its options, which is why names must match exactly.
import { posix, win32 } from 'node:path';
import { repositoryPath } from '../../model/path.js';
import { commandWords } from '../../workspace/evidence-command.js';

const MAX_COMMAND_LENGTH = 5000;

/** A switch, or the values that an option takes. */
type Options = Record<string, true | RegExp>;

function switches(names: string): Options {
  return Object.fromEntries(names.split(/\s+/).map((name) => [name, true]));
}

const TEXT = /^.+$/;
const NUMBER = /^\d{1,9}$/;
// Placeholders with punctuation between them. Letters would be printed as they are, and %G… starts gpg.
const PLACEHOLDER = '%(?:[HhTtPpsfbB]|[ac][neNEdDiIst])';
const SEPARATOR = String.raw`(?:%n|%x(?:09|20)|[-:|,;/()[\]<>'"])`;
const FORMAT = new RegExp(
  `^(?:oneline|short|medium|full|fuller|reference|(?:t?format:)?${SEPARATOR}*(?:${PLACEHOLDER}${SEPARATOR}*)+)$`,
);

const MATCHING = switches('-i -E -F --extended-regexp --fixed-strings');
const CHOOSING_COMMITS: Options = {
  ...MATCHING,
  ...switches(`--all --no-walk --first-parent --merges --no-merges --reverse --full-history --all-match
    --invert-grep --regexp-ignore-case`),
  '-n': NUMBER,
  '--max-count': NUMBER,
  '--skip': NUMBER,
  '--grep': TEXT,
  '--author': TEXT,
  '--committer': TEXT,
  '--since': TEXT,
  '--after': TEXT,
  '--until': TEXT,
  '--before': TEXT,
};
const SHOWING_COMMITS: Options = {
  ...switches('--oneline --abbrev-commit --no-abbrev-commit'),
  '--abbrev': NUMBER,
  '--format': FORMAT,
  '--pretty': FORMAT,
  '--date': /^(?:short|iso|iso-strict|rfc|raw|unix|default)$/,
};
const SHOWING_CHANGES: Options = {
  ...switches(`-p --patch -s --no-patch --stat --shortstat --numstat --summary --name-only --name-status -M
    --no-renames -w --no-color --no-ext-diff --no-textconv`),
  '--diff-filter': /^[ACDMRTacdmrt]+$/,
  '-S': TEXT,
  '-G': TEXT,
};
const HISTORY: Options = {
  ...CHOOSING_COMMITS,
  ...SHOWING_COMMITS,
  ...SHOWING_CHANGES,
  ...switches('--follow --no-follow --no-decorate'),
};

const NO_DIFF_PROGRAMS = ['--no-ext-diff', '--no-textconv'];
/** `added` switches off what configuration could switch on. */
const SUBCOMMANDS: Record<string, { options: Options; added: string[] }> = {
  log: { options: HISTORY, added: NO_DIFF_PROGRAMS },
  show: { options: HISTORY, added: NO_DIFF_PROGRAMS },
  diff: { options: SHOWING_CHANGES, added: NO_DIFF_PROGRAMS },
  'rev-list': { options: { ...CHOOSING_COMMITS, ...SHOWING_COMMITS, '--count': true }, added: [] },
  'rev-parse': { options: switches('--verify --short --is-inside-work-tree --git-dir'), added: [] },
  grep: { options: { ...MATCHING, ...switches('-n -l -c -w -h --full-name'), '-e': TEXT }, added: ['--no-textconv'] },
};

const REVISION = String.raw`\w(?:[\w/-]|\.(?!\.))*(?:[~^]\d*)*`;
const TWO_COMMITS = new RegExp(String.raw`^${REVISION}(?: |\.\.\.?)${REVISION}$`);
const SHELL_SYNTAX = /^(?:[|&;<>`]|\d>|\$\()/;

class Refusal extends Error {}

/** Takes the next option off `words`. A value is joined to its name, so git cannot read it as an option of its own. */
function takeOption(words: string[], allowed: Options): string {
  const word = words.shift() ?? '';
  if (allowed[word] === true || (/^-\d{1,9}$/.test(word) && '--max-count' in allowed)) return word;
  const [, name = '', joined] = /^(--[^=]*)(?:=(.*))?$/.exec(word) ?? /^(-.)(.+)?$/.exec(word) ?? [];
  const values = allowed[name];
  if (!(values instanceof RegExp)) throw new Refusal(`the option ${word} is not on the allow-list`);
  const value = joined ?? words.shift() ?? '';
  if (!values.test(value)) throw new Refusal(`the value "${value}" of ${name} is not on the allow-list`);
  return name.startsWith('--') ? `${name}=${value}` : name + value;
}

function requireInside(operand: string, folder: string): void {
  if (operand.startsWith('-')) throw new Refusal(`${operand} follows -- but looks like an option`);
  if (win32.isAbsolute(operand) || repositoryPath(posix.join(folder, operand)) === undefined) {
    throw new Refusal(`${operand} is outside the repository`);
  }
}

function argumentsOf(command: string, folder: string): string[] {
  if (command.length > MAX_COMMAND_LENGTH) throw new Refusal(`it is over ${MAX_COMMAND_LENGTH} characters long`);
  const [program, subcommand = '', ...words] = commandWords(command);
  if (program !== 'git') throw new Refusal('only git is run');
  if (!Object.hasOwn(SUBCOMMANDS, subcommand)) throw new Refusal(`git ${subcommand} is not on the allow-list`);
  if (words.some((word) => /\p{Cc}/u.test(word))) throw new Refusal('it holds a control character');
  if (words.some((word) => SHELL_SYNTAX.test(word))) throw new Refusal('it needs a shell');
  const { options: allowed, added } = SUBCOMMANDS[subcommand];
  const options: string[] = [];
  const operands: string[] = [];
  while (words.length > 0 && words[0] !== '--') {
    if (words[0].startsWith('-')) options.push(takeOption(words, allowed));
    else operands.push(...words.splice(0, 1));
  }
  const paths = words.slice(1);
  for (const operand of [...operands, ...paths]) requireInside(operand, folder);
  // Any other diff reads the work tree, through whatever filters are configured.
  if (subcommand === 'diff' && !TWO_COMMITS.test(operands.join(' '))) {
    throw new Refusal('git diff is run only between two commits');
  }
  const separator = words.length > 0 || subcommand === 'diff' ? ['--'] : [];
  return [subcommand, ...added, ...options, ...operands, ...separator, ...paths];
}

/** The arguments to give git for a recorded command that runs from `folder`, or why it may not run. */
export function vetCommand(command: string, folder: string): { args: string[] } | { refusal: string } {
  try {
    return { args: argumentsOf(command, folder) };
  } catch (error) {
    if (error instanceof Refusal) return { refusal: error.message };
    throw error;
  }
}
