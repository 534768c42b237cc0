// Parsers for what git's plumbing prints.
import { addChange, damagedHistory, emptyDiff, type Link, MAX_OBJECT_BYTES, type TreeDiff } from './engine.js';

const NEWLINE = 10;

/** `rev-list --parents`. */
export async function* parseLinks(chunks: AsyncIterable<Buffer>): AsyncGenerator<Link[]> {
  let rest = '';
  for await (const chunk of chunks) {
    const lines = (rest + chunk.toString('latin1')).split('\n');
    rest = lines.pop() ?? '';
    yield lines.map((line) => {
      const ids = line.split(' ');
      return { oid: ids[0], parents: ids.slice(1) };
    });
  }
}

/** `cat-file --batch=%(objectsize)`: a size, or "<id> missing"; then the content and a newline. */
export async function parseObjects(
  chunks: AsyncIterable<Buffer>,
  receive: (content: Buffer | undefined) => void,
): Promise<void> {
  let header = '';
  let parts: Buffer[] = [];
  let size = 0;
  let unread = 0;
  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length; ) {
      if (unread === 0) {
        while (at < chunk.length && chunk[at] !== NEWLINE) header += String.fromCharCode(chunk[at++]);
        if (at++ === chunk.length) break;
        size = Number(header);
        header = '';
        if (Number.isNaN(size)) receive(undefined);
        else unread = size + 1;
        continue;
      }
      const taken = Math.min(unread, chunk.length - at);
      const wanted = Math.min(size, MAX_OBJECT_BYTES) - (size + 1 - unread);
      if (wanted > 0) parts.push(chunk.subarray(at, at + Math.min(taken, wanted)));
      at += taken;
      unread -= taken;
      if (unread > 0) break;
      receive(parts.length === 1 ? parts[0] : Buffer.concat(parts));
      parts = [];
    }
  }
}

/** `--raw -z` from `start` on: ":<mode> <mode> <id> <id> <status>" and a name. Returns where the records end. */
function readRaw(text: string, start: number, diff: TreeDiff): number {
  let at = start;
  while (at < text.length && text[at] === ':') {
    const before = at + ':000000 000000 '.length;
    const after = text.indexOf(' ', before) + 1;
    const status = text[2 * after - before];
    const name = 2 * after - before + 2;
    const end = text.indexOf('\0', name);
    // A regular file's mode is 100644 or 100755; a symlink's 120000, and a submodule's 160000.
    const regular = text[status === 'D' ? at + 2 : at + 9] === '0';
    const oldBlob = status === 'A' ? null : text.slice(before, after - 1);
    const newBlob = status === 'D' ? null : text.slice(after, name - 3);
    addChange(diff, text.slice(name, end), oldBlob, newBlob, regular);
    at = end + 1;
  }
  return at;
}

export function parseDiff(output: Buffer): TreeDiff {
  const diff = emptyDiff();
  readRaw(output.toString('latin1'), 0, diff);
  return diff;
}

/** `diff-tree --stdin --always`: each commit's id, then its raw records. */
export function parseDiffs(text: string, commits: readonly Link[]): TreeDiff[] {
  let at = 0;
  return commits.map(({ oid }) => {
    // diff-tree skips an id that it cannot read, and still succeeds.
    if (text.slice(at, at + oid.length) !== oid) throw damagedHistory(`git skipped commit ${oid}`);
    const diff = emptyDiff();
    at = readRaw(text, at + oid.length + 1, diff);
    return diff;
  });
}

/** `ls-tree -r -z`: "<mode> <type> <id>\t<name>". */
export function parseListing(output: Buffer): TreeDiff {
  const listing = emptyDiff();
  for (const entry of output.toString('latin1').split('\0').slice(0, -1)) {
    const tab = entry.indexOf('\t');
    addChange(
      listing,
      entry.slice(tab + 1),
      null,
      entry.slice(entry.indexOf(' ', 7) + 1, tab),
      entry.startsWith('100'),
    );
  }
  return listing;
}
