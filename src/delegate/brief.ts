// What Codex is first told: the task, its bounds, and what history knows of its files.
import { DATA_NOTE, fragileLine, listWithin } from '../agents/advice.js';
import { comparePairs, pairsIn } from '../boundary/pairs.js';
import { isWritable, type Scope } from '../boundary/scope/scope.js';
import type { Gate } from '../check/open.js';
import { Lookup } from '../facts/lookup.js';
import { existsIn } from '../files/disk.js';
import { partnerBasis } from '../gate/wording.js';
import { MinerError } from '../model/errors.js';
import { baseName, isWithin } from '../model/path.js';
import { plainText } from '../model/text.js';
import { planChange } from '../plan/plan.js';
import { planBrief } from '../plan/wording.js';
import { mayWrite } from './worktree.js';

const MAX_LIST_BYTES = 3000;
const MAX_NAME = 300;

/** The known files that a task names: by path, by folder, or by a file name that only one has. */
function filesNamedIn(task: string, known: readonly string[]): Set<string> {
  const words = new Set(task.split(/[\s`"',;:!?<>]+/).map((word) => word.replace(/^\(|^\.\/|[./)]+$/g, '')));
  const folders = [...words].filter((word) => word.includes('/') || task.includes(`${word}/`));
  const namesakes = known.filter((path) => baseName(path).includes('.') && words.has(baseName(path)));
  const isUnique = (path: string): boolean =>
    !namesakes.some((other) => other !== path && baseName(other) === baseName(path));
  return new Set([
    ...known.filter((path) => words.has(path) || folders.some((folder) => folder !== '' && isWithin(path, folder))),
    ...namesakes.filter(isUnique),
  ]);
}

function historyLines(gate: Gate, task: string, scope: Scope): string[] {
  const fragile = new Lookup(gate.workspace).fragileFiles();
  const pairs = pairsIn(gate);
  const exists = (path: string): boolean => existsIn(gate.tree.root, path);
  const known = [...new Set([...pairs.paths, ...fragile.map(({ path }) => path)])];
  const named = filesNamedIn(task, known);
  const concerns = (path: string): boolean => (named.has(path) || isWritable(scope, path)) && exists(path);
  const namedFirst = (a: { path: string }, b: { path: string }): number =>
    Number(named.has(b.path)) - Number(named.has(a.path));
  const fragileLines = fragile
    .filter(({ path }) => concerns(path))
    .sort(namedFirst)
    .map(fragileLine);
  const pairLines = known
    .filter(concerns)
    .flatMap(pairs.of)
    .filter(({ partner }) => exists(partner))
    .sort((a, b) => namedFirst(a, b) || comparePairs(a, b))
    .map((pair) => {
      const beyond = mayWrite(scope) && !isWritable(scope, pair.partner) ? ', which you may not change' : '';
      const [path, partner] = [pair.path, pair.partner].map((name) => plainText(name, MAX_NAME));
      return `- ${path} with ${partner}${beyond} (${partnerBasis(pair, pair.changeCount)})`;
    });
  const titled = (title: string, lines: string[]): string[] =>
    lines.length > 0 ? [title, listWithin(lines, MAX_LIST_BYTES).text] : [];
  return [...titled('These files are fragile:', fragileLines), ...titled('These files change together:', pairLines)];
}

function boundsOf(scope: Scope, network: boolean): string[] {
  const list = (paths: string[]): string => paths.map((path) => JSON.stringify(path || '.')).join(', ');
  return [
    'This task was delegated to you, in a worktree of its own. Do not commit or push: the caller takes your work.',
    mayWrite(scope)
      ? `You may change only ${list([...scope.allow, ...scope.allowFiles])}, and never ${list(scope.protect)}.`
      : 'It is read-only: change no file, and give your result in your last message.',
    ...(network ? [] : ['Your commands have no network.']),
    'If you need a decision, or a file that you may not change, ask and end your turn. The answer starts your next one.',
  ];
}

/** A task that cannot be planned, such as one that is too long, is still delegated. */
async function plannedFor({ tree }: Gate, task: string): Promise<string[]> {
  try {
    return [planBrief(await planChange({ repo: tree.root, task })) ?? []].flat();
  } catch (error) {
    if (error instanceof MinerError) return [];
    throw error;
  }
}

export async function briefOf(gate: Gate, task: string, scope: Scope, network: boolean): Promise<string> {
  const history = historyLines(gate, task, scope);
  const known =
    history.length > 0
      ? [`What history knows of this task's files follows. ${DATA_NOTE}`, ...history]
      : ["History has nothing on record about this task's files. That means unknown, not safe."];
  return [task, boundsOf(scope, network).join('\n'), known.join('\n'), ...(await plannedFor(gate, task))].join('\n\n');
}
