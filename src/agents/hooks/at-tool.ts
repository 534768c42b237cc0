// Runs at every edit and shell command, so git and whatever else is slow to load are imported only when they are needed.
import { existsSync, realpathSync } from 'node:fs';
import { type ChangedFile, namesOf } from '../../change/change-set.js';
import { openWithoutWaivers } from '../../check/digest.js';
import { throughSymlinks } from '../../files/disk.js';
import { locateWorkTree, type WorkTree } from '../../git/locate.js';
import { repositoryPath } from '../../model/path.js';
import type { Client } from '../clients/index.js';
import { framePath } from '../frame.js';
import { rootAround } from '../worktrees.js';
import { type HookEvent, unreadable } from './event.js';
import { enabledFrame, frameReply } from './framing.js';
import { guardedFiles, guardedNotice } from './guarded.js';
import { judgeEdit, type Recheck } from './judge-edit.js';
import { combined, orNoDetermination, type Reply } from './reply.js';
import { Session } from './session.js';
import { visit, visitForCommand } from './visits.js';

/** Writing to a symlink changes its target, and a file system may know a file by another letter case. */
function withTarget(path: string): string[] {
  return [throughSymlinks(path), ...(existsSync(path) ? [realpathSync.native(path)] : [])];
}

/** A file belongs to the work tree around it, wherever the agent stands. A move out of one is a deletion there. */
function byWorkTree(files: readonly ChangedFile[]): Map<string, ChangedFile[]> {
  const trees = new Map<string, ChangedFile[]>();
  const add = (file: ChangedFile): void => {
    const root = rootAround(file.path);
    if (root !== undefined) trees.set(root, [...(trees.get(root) ?? []), file]);
  };
  for (const file of files) {
    const from = file.from && throughSymlinks(file.from);
    for (const path of new Set(withTarget(file.path))) add({ ...file, path, from });
    if (from && rootAround(from) !== rootAround(file.path)) add({ path: from, status: 'deleted' });
  }
  return trees;
}

async function atEditIn(
  tree: WorkTree,
  files: ChangedFile[],
  event: HookEvent,
  client: Client,
  recheck: Recheck,
): Promise<Reply> {
  const isDone = event.moment === 'after-edit';
  const paths = files.flatMap(namesOf).flatMap((path) => repositoryPath(path, tree) ?? []);
  await visit(tree, event, isDone ? paths : []);
  const session = new Session(tree, event);
  const opening = openWithoutWaivers(tree);
  const verdict = await orNoDetermination(async () => judgeEdit(await opening, files, session, client, recheck));
  if (verdict.refusal !== undefined) return verdict;
  const frame = await opening.then(
    ({ settings }) => framePath(settings),
    () => enabledFrame(tree.root),
  );
  // Many file systems ignore letter case.
  const names = new Set(paths.map((path) => path.toLowerCase()));
  const guarded = guardedFiles(frame).filter((path) => names.has(path.toLowerCase()));
  const happening = `${isDone ? 'was' : 'is about to be'} edited by the agent`;
  const notices = { forPerson: guarded.map((path) => guardedNotice(path, happening)) };
  if (frame === undefined || session.wasTold('frame')) return combined(verdict, notices);
  session.markTold(['frame']);
  return combined(verdict, notices, frameReply(tree.root, frame));
}

async function atEdit(event: HookEvent, client: Client, recheck: Recheck): Promise<Reply> {
  if (event.tool === undefined) throw unreadable('has no tool_name');
  const files = client.editsOf(event);
  if (files.length === 0) return {};
  const trees = byWorkTree(files);
  // A scratch file elsewhere is no concern of a repository's, but with no repository at all nothing is checked.
  if (trees.size === 0) locateWorkTree(event.cwd);
  const replies = [...trees].map(([root, edited]) =>
    orNoDetermination(() => atEditIn(locateWorkTree(root), edited, event, client, recheck)),
  );
  return combined(...(await Promise.all(replies)));
}

export async function atTool(event: HookEvent, client: Client, recheck: Recheck): Promise<Reply> {
  const noted = await orNoDetermination(async () => {
    if (event.moment === 'before-tool' && client.shellTools.includes(event.tool ?? '')) await visitForCommand(event);
    return {};
  });
  return combined(noted, await atEdit(event, client, recheck));
}
