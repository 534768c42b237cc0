import { decodeText } from '../files/decode.js';
import { type Engine, emptyDiff, type TreeDiff } from '../git/engine.js';
import type { TreeFile } from './identity.js';

/** A manifest or an attributes file larger than this is not read. */
const MAX_TEXT_BYTES = 4_000_000;

/** One commit's files, and the content of the few that describe the repository. */
export interface Snapshot {
  files: TreeFile[];
  contents: Map<string, Buffer>;
  /** Wanted files that are too large, or whose blob this clone lacks. */
  unread: TreeFile[];
  missingBlobs: string[];
  unreadableNames: boolean;
}

export async function readSnapshot(
  engine: Engine,
  commit: string | undefined,
  isWanted: (path: string) => boolean,
): Promise<Snapshot> {
  return snapshotOf(engine, commit === undefined ? emptyDiff() : await engine.list(commit), isWanted);
}

export async function snapshotOf(
  engine: Engine,
  { changes, irregular, unreadableNames }: TreeDiff,
  isWanted: (path: string) => boolean,
): Promise<Snapshot> {
  const files = changes.map(({ path, after }): TreeFile => ({ path, blob: after as string }));
  const wanted = files.filter(({ path }) => isWanted(path) && !irregular?.has(path));
  const read = new Array<Buffer | undefined>(wanted.length);
  const missingBlobs: string[] = [];
  await engine.read(
    wanted.map(({ blob }) => blob),
    (content, index) => {
      if (!content) missingBlobs.push(wanted[index].blob);
      read[index] = content && content.length <= MAX_TEXT_BYTES ? content : undefined;
    },
  );
  const contents = new Map(wanted.flatMap(({ path }, index) => (read[index] ? [[path, read[index]] as const] : [])));
  const unread = wanted.filter(({ path }) => !contents.has(path));
  return { files, contents, unread, missingBlobs, unreadableNames };
}

export function textsOf({ contents }: Snapshot, isWanted: (path: string) => boolean): Map<string, string> {
  return new Map([...contents].filter(([path]) => isWanted(path)).map(([path, bytes]) => [path, decodeText(bytes)]));
}
