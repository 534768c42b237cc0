// Where a finding can be shown: the files as the change leaves them.
import { join } from 'node:path';
import { committedChange, stagedChange, workTreeChange } from '../../change/from-git.js';
import type { Gate } from '../../check/open.js';
import { branchRange, commitRange } from '../../check/target.js';
import { decodeText } from '../../files/decode.js';
import { readBounded } from '../../files/read.js';
import type { Finding } from '../../gate/findings.js';
import { Git } from '../../git/git.js';

const MAX_FILE_BYTES = 16_000_000;

export interface Form {
  staged?: boolean;
  base?: string;
  commit?: string;
}

export interface Place {
  path: string;
  /** Undefined where the edit is not known, or the file is deleted. */
  line?: number;
  /** The length of that line, or of the first. */
  width: number;
}

export interface Places {
  /** The last commit of the change; undefined while it is not committed. */
  tip: string | undefined;
  of(finding: Finding): Place;
}

/** A finding about a renamed file carries the name that history knows, and is shown under the new one. */
export async function placesOf(findings: readonly Finding[], { tree }: Gate, form: Form): Promise<Places> {
  const git = new Git(tree.root);
  const { staged, base, commit } = form;
  const range = base ? await branchRange(git, base) : commit ? await commitRange(git, commit) : undefined;
  const bytesOf = async (path: string): Promise<Buffer | undefined> =>
    range || staged
      ? git.readFile(range?.tip ?? '', path, MAX_FILE_BYTES, 'BAD_FILE')
      : readBounded(join(tree.root, path), MAX_FILE_BYTES, 'BAD_FILE');
  const widths = new Map<string, number[] | undefined>();
  const measure = async (path: string): Promise<void> => {
    // A file that is too large, or a submodule, is there but has no lines to measure.
    const bytes = await bytesOf(path).catch(() => Buffer.alloc(0));
    widths.set(
      path,
      bytes &&
        decodeText(bytes)
          .split(/\r?\n/)
          .map((line) => line.length),
    );
  };
  const paths = new Set(findings.map(({ path }) => path));
  for (const path of paths) await measure(path);

  const newNames = new Map<string, string>();
  if ([...paths].some((path) => !widths.get(path))) {
    const { files } = await (range
      ? committedChange(git, range.fork, range.tip)
      : (staged ? stagedChange : workTreeChange)(git, tree));
    for (const { from, path } of files) if (from !== undefined && paths.has(from)) newNames.set(from, path);
    for (const path of newNames.values()) await measure(path);
  }
  return {
    tip: range?.tip,
    of({ path: known, line }) {
      const path = newNames.get(known) ?? known;
      const lines = widths.get(path);
      return { path, line: lines && line, width: lines?.[(line ?? 1) - 1] ?? 0 };
    },
  };
}
