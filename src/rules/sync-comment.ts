import { posix } from 'node:path';
import { indentOf } from '../facts/blocks.js';
import { isCommentLine } from '../facts/definitions.js';
import type { EditedFile } from '../facts/facts.js';
import { foldersAbove, isPage, stemOf } from '../facts/file-names.js';
import { pathsIn } from '../facts/paths.js';
import type { Tree } from '../facts/tree.js';
import { LONGEST_LINE } from '../facts/words.js';
import { codeOf } from '../syntax/code.js';
import { type Found, rule } from './rule.js';

const ASKS =
  /\b(?:in[ -]sync|synchroni[sz]ed|in lock-?step|(?:must|should|needs? to|has to) (?:also )?(?:match|mirror|be (?:updated|changed|mirrored))|(?:also|remember to|make sure to|forget to) (?:update|change))\b/i;
const MAX_COMMENT_LINES = 4;
const MAX_GUARDS = 500;
/** Under a longer definition, a comment cannot be taken to mean every line. */
const MAX_GUARDED_LINES = 80;

/** Lines are counted from 0, and `end` is the first that is not guarded. */
interface Guard {
  comment: number;
  start: number;
  end: number;
  /** Paths as they are written, some with a label after a colon. */
  targets: string[];
}

function blocksIn(lines: readonly string[]): (Guard & { label?: string })[] {
  let open: { start: number; label?: string } | undefined;
  return lines.flatMap((line, at) => {
    if (line.length > LONGEST_LINE || !line.includes('LINT.')) return [];
    const opening = /^\W*LINT\.IfChange\b(?:\(["']?([\w.-]+))?/.exec(line);
    if (opening) open = { start: at + 1, label: opening[1] };
    const listed = /^\W*LINT\.ThenChange/.test(line) && /\(([^)]*)\)/.exec(lines.slice(at, at + 20).join(' '))?.[1];
    if (!open || !listed) return [];
    const block = { ...open, comment: at, end: at, targets: listed.match(/[\w@./-]*[\w:][\w@./:-]*/g) ?? [] };
    open = undefined;
    return [block];
  });
}

/** Where the statement that starts on a line ends: at the next line that is no deeper, and closes nothing. */
function endOfStatement(lines: readonly string[], start: number): number {
  const isInside = (line: string): boolean => {
    const depth = indentOf(line) - indentOf(lines[start]);
    return line.trim() === '' || depth > 0 || (depth === 0 && /^\s*(?:[)\]{}]|end\b|- )/.test(line));
  };
  let end = start + 1;
  while (end < lines.length && end - start <= MAX_GUARDED_LINES && isInside(lines[end])) end++;
  while (end > start + 1 && lines[end - 1].trim() === '') end--;
  return end - start > MAX_GUARDED_LINES ? start : end;
}

async function proseGuardsIn({ file, after }: EditedFile, lines: readonly string[], tree: Tree): Promise<Guard[]> {
  const asking = lines.flatMap((line, at) => (line.length <= LONGEST_LINE && ASKS.test(line) ? at : []));
  const namesFile = (at: number): boolean =>
    lines
      .slice(at, at + MAX_COMMENT_LINES)
      .some(
        (line) =>
          line.length <= LONGEST_LINE &&
          pathsIn(line).some((written) => fileMeant(written.split(':')[0], file.path, tree)),
      );
  // Most such words name no file, and then the parser is not needed.
  if (!asking.slice(0, MAX_GUARDS).some(namesFile)) return [];
  const code = (await codeOf(file.path, after)).split('\n');
  const isComment = (at: number): boolean => at < lines.length && code[at].trim() === '' && lines[at].trim() !== '';
  return asking
    .slice(0, MAX_GUARDS)
    .filter((at) => !ASKS.test(code[at]))
    .map((comment) => {
      if (!isComment(comment))
        return { comment, start: comment, end: endOfStatement(lines, comment), targets: pathsIn(lines[comment]) };
      let start = comment + 1;
      while (isComment(start) && start - comment < MAX_GUARDED_LINES) start++;
      const words = lines.slice(comment, Math.min(start, comment + MAX_COMMENT_LINES)).join(' ');
      const sentence = words.slice(words.search(ASKS)).split(/\.\s/)[0];
      const targets = pathsIn(lines[comment]).concat(pathsIn(sentence));
      if (/\bthis file\b/i.test(lines[comment])) return { comment, start: 0, end: lines.length, targets };
      return { comment, start, end: lines[start]?.trim() ? endOfStatement(lines, start) : start, targets };
    });
}

/** The first edited line among those. A guard that the change itself writes has nothing to be kept in step with yet. */
function editedLine({ comment, start, end }: Guard, { edit }: EditedFile): number | undefined {
  const isWritten = edit.blocks.some(
    ({ line, added, removed }) => removed.length === 0 && comment + 1 >= line && comment + 1 < line + added.length,
  );
  const block = edit.blocks.find(({ line, added, removed }) => {
    if (added.length === 0)
      return line - 1 >= start && line - 1 < end + Number(comment === end) && !removed.every(isCommentLine);
    return added.some((text, at) => line - 1 + at >= start && line - 1 + at < end && !isCommentLine(text));
  });
  return block && !isWritten ? Math.max(block.line, start + 1) : undefined;
}

/** From the root, from the file's folder or one above it, or the only file whose path ends so. */
function fileMeant(written: string, from: string, tree: Tree): string | undefined {
  const tail = written.replace(/^\/+/, '');
  if (!/[./]|^[A-Z]\w+file$/.test(tail)) return undefined;
  const folders = written.startsWith('/') ? [''] : foldersAbove(from);
  const near = folders.map((folder) => posix.join(folder, tail)).find((path) => tree.has(path));
  const ending = tree.withStem(stemOf(tail)).filter((path) => path.endsWith(`/${tail}`));
  return near ?? (ending.length === 1 ? ending[0] : undefined);
}

export const syncComment = rule({
  code: 'sync-comment',
  evidence: 'fact',
  severity: 'warn',
  summary: 'The edit lies under a comment that asks to keep another file in step, and that file is untouched.',
  remedy: 'Make the matching change there, or correct the comment.',
  needs: ['edits', 'tree'],
  sentence: () => 'asks to keep the two in step',
  async find({ edits, tree }) {
    const isFollowed = (path: string, label: string | undefined): boolean => {
      const other = edits.find(({ file }) => file.path === path);
      const block = other && label && blocksIn(other.after.split('\n')).find((one) => one.label === label);
      return block
        ? other.file.status === 'added' || editedLine(block, other) !== undefined
        : tree.changeOf(path) !== undefined;
    };
    const found: Found[] = [];
    for (const edited of edits.filter(({ file, name }) => file.status !== 'added' && name.role !== 'generated')) {
      const [{ path }, lines] = [edited.file, edited.after.split('\n')];
      const guards = [
        ...blocksIn(lines),
        ...(isPage(edited.name) && !edited.after.includes('<!--') ? [] : await proseGuardsIn(edited, lines, tree)),
      ];
      for (const guard of guards.slice(0, MAX_GUARDS)) {
        const line = editedLine(guard, edited);
        for (const [written, label] of line === undefined ? [] : guard.targets.map((target) => target.split(':'))) {
          const partner = written === '' ? path : fileMeant(written, path, tree);
          if (partner && !isFollowed(partner, label))
            found.push({ path, line, partner, places: [{ path, line: guard.comment + 1 }] });
        }
      }
    }
    return found;
  },
});
