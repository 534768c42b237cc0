// Where a finding can be shown: the files as the change leaves them.
import type { CheckRun } from '../../check/check.js';
import { decodeText } from '../../files/decode.js';
import type { Finding } from '../../gate/findings.js';
import { Git } from '../../git/git.js';
import { entryAt, readEntry } from '../../git/work-tree.js';

const MAX_FILE_BYTES = 16_000_000;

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

/** `isStaged` says that the change is the index's. */
export async function placesOf({ result, gate, newNameOf, tip }: CheckRun, isStaged: boolean = false): Promise<Places> {
  const { root } = gate.tree;
  const bytesOf = async (path: string): Promise<Buffer | undefined> => {
    if (tip || isStaged) return new Git(root).readFile(tip ?? '', path, MAX_FILE_BYTES, 'BAD_FILE');
    const content = entryAt(root, path)?.isDirectory() ? 'folder' : readEntry(root, path, MAX_FILE_BYTES);
    return typeof content === 'string' ? Buffer.alloc(0) : content;
  };
  const widths = new Map<string, number[] | undefined>();
  for (const path of new Set(result.findings.map((finding) => newNameOf(finding.path)))) {
    // A file that is too large, or a submodule, is there but has no lines to measure.
    const bytes = await bytesOf(path).catch(() => Buffer.alloc(0));
    const lines = bytes && decodeText(bytes).split(/\r?\n/);
    widths.set(
      path,
      lines?.map((line) => line.length),
    );
  }
  return {
    tip,
    of({ path: known, line }) {
      const path = newNameOf(known);
      const lines = widths.get(path);
      return { path, line: lines && line, width: lines?.[(line ?? 1) - 1] ?? 0 };
    },
  };
}
