// The commit that an edit takes back.
import type { ChangedFile } from '../change/change-set.js';
import type { Engine, Link } from '../git/engine.js';
import type { BlobTexts } from './blob-texts.js';
import { type Block, blocksBetween } from './blocks.js';
import { editOf } from './edit.js';
import type { LandedChange, Past } from './past.js';

/** A file's last changes, and of each that is a merge, the last commits of its branch. */
const [MAX_CHANGES, MAX_COMMITS] = [16, 40];

function linesOf(blocks: readonly Block[], side: 'added' | 'removed'): string {
  return blocks
    .flatMap((block) => block[side])
    .sort()
    .join('\n');
}

async function commitsOf({ stored: { commit, parents } }: LandedChange, engine: Engine): Promise<Link[]> {
  const commits: Link[] = [];
  for await (const links of parents.length > 1 ? engine.ancestry(parents[1], [parents[0]]) : []) {
    if (commits.push(...links.filter((link) => link.parents.length === 1)) > MAX_COMMITS) break;
  }
  return [...commits.slice(0, MAX_COMMITS), { oid: commit, parents: parents.slice(0, 1) }];
}

/** The files of the recent commit whose edit of this file is exactly reversed, if there is one. */
export async function undoneBy(
  file: ChangedFile,
  past: Past,
  engine: Engine,
  texts: BlobTexts,
): Promise<string[] | undefined> {
  const own = editOf(file)?.blocks ?? [];
  for (const change of own.length > 0 ? past.of(file.path).slice(0, MAX_CHANGES) : []) {
    for (const { changes } of await engine.diff(await commitsOf(change, engine))) {
      const { before, after } = changes.find(({ path }) => path === file.path) ?? {};
      const contents = before && after ? await texts.all([before, after]) : undefined;
      const [old, next] = [before, after].map((blob) => contents?.get(blob as string));
      if (!old || !next || !('text' in old && 'text' in next)) continue;
      const blocks = blocksBetween({ before: next.text, after: old.text });
      if ((['added', 'removed'] as const).every((side) => linesOf(blocks, side) === linesOf(own, side)))
        return changes.map(({ path }) => path);
    }
  }
  return undefined;
}
