// The other worktrees that a session works in. Each gets a start of its own when the agent first reaches for it, and
// only those are checked at the end: the rest may be other agents'.
import { statSync } from 'node:fs';
import { join, resolve, sep } from 'node:path';
import { wordsOf } from '../../change/agent-patch.js';
import { isSamePlace, pathBelow } from '../../files/destination.js';
import { throughSymlinks } from '../../files/disk.js';
import { findRepository, type WorkTree } from '../../git/locate.js';
import { checkoutsOf } from '../worktrees.js';
import { commandOf, type HookEvent } from './event.js';
import { Session } from './session.js';
import { storedStart } from './session-start.js';

const MAKES_WORKTREE = /\bworktree\s+add\b/;
const MAX_WORDS = 500;

function plannedIn(tree: WorkTree, event: HookEvent): string[] {
  const { paths } = new Session(tree, event).read('planned') ?? {};
  return Array.isArray(paths) ? paths.map(String) : [];
}

export function standsIn({ root }: WorkTree, { cwd }: HookEvent): boolean {
  const here = findRepository(cwd)?.root;
  return here !== undefined && isSamePlace(here, root);
}

function wasMadeBySession(tree: WorkTree, all: readonly WorkTree[], event: HookEvent): boolean {
  return all.some((other) => plannedIn(other, event).some((path) => isSamePlace(path, tree.root)));
}

/**
 * Gives a worktree its start, if the session began in another. `written` are files that the agent has just changed.
 * Where it may have worked unseen, because it stands there or made it, the start is dated back to the session's own.
 */
export async function visit(tree: WorkTree, event: HookEvent, written: readonly string[] = []): Promise<void> {
  const session = new Session(tree, event);
  if (session.timeOf('start') !== undefined) return;
  const all = checkoutsOf(tree);
  const began = Math.min(...all.map((other) => new Session(other, event).timeOf('start') ?? Number.POSITIVE_INFINITY));
  if (!Number.isFinite(began)) return;
  // A client that names no project gives a command's own folder as `cwd`, and never stays there.
  const follows = event.project !== undefined || event.moment !== 'before-tool';
  const isOwn = (follows && standsIn(tree, event)) || wasMadeBySession(tree, all, event);
  const { takeStart, takeStartAt } = await import('./session-change.js');
  const madeAt = statSync(join(tree.gitDir, 'commondir'), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const { head, files } = await (isOwn ? takeStartAt(tree.root, madeAt > began ? 0 : began) : takeStart(tree.root, []));
  for (const path of written) delete files[path];
  session.write('start', { head, files, visitor: event.agent });
}

/** The places that a command may mean: each word, from the folder where it runs and from those that it enters. */
function placesIn(command: string, cwd: string): string[] {
  // On Windows a backslash separates, and escapes nothing.
  const words = wordsOf(command.replaceAll(sep, '/'), MAX_WORDS);
  let folder = cwd;
  const places = words.flatMap((word, index) => {
    const meant = [resolve(cwd, word), resolve(folder, word)];
    if (['cd', 'pushd', '-C'].includes(words[index - 1])) folder = meant[1];
    return meant;
  });
  return [...new Set([cwd, ...places])].map(throughSymlinks);
}

/** Notes the worktrees that a shell command runs in, names or is about to make. */
export async function visitForCommand(event: HookEvent): Promise<void> {
  const here = findRepository(event.cwd);
  if (here?.root === undefined) return;
  const command = commandOf(event.input);
  const all = checkoutsOf(here);
  const makesOne = MAKES_WORKTREE.test(command);
  if (all.length < 2 && !makesOne) return;
  const folder = resolve(event.cwd, event.workdir ?? '.');
  const places = placesIn(command, folder);
  if (makesOne) {
    const fresh = places.filter((place) => !all.some(({ root }) => isSamePlace(root, place)));
    const paths = [...plannedIn(here as WorkTree, event), ...fresh].slice(-4 * MAX_WORDS);
    new Session(here as WorkTree, event).write('planned', { paths });
  }
  const innermostFirst = all.toSorted((a, b) => b.root.length - a.root.length);
  const named = places.flatMap(
    (place) => innermostFirst.find(({ root }) => pathBelow(root, place) !== undefined) ?? [],
  );
  await Promise.all([...new Set(named)].map((tree) => visit(tree, event)));
}

/** The worktrees of this repository in which the session began or has worked, with who first went there. */
export async function visitedTrees(here: WorkTree, event: HookEvent): Promise<{ tree: WorkTree; visitor?: string }[]> {
  const all = checkoutsOf(here);
  const unseen = all.filter((tree) => isSamePlace(tree.root, here.root) || wasMadeBySession(tree, all, event));
  await Promise.all(unseen.map((tree) => visit(tree, event)));
  return all.flatMap((tree) => {
    const start = storedStart(new Session(tree, event));
    return start ? [{ tree, visitor: start.visitor }] : [];
  });
}
