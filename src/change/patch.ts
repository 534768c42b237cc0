// The files that a unified diff changes. jsdiff reads the headers and hunks; this knows what git puts around them.
import { parsePatch, type StructuredPatch } from 'diff';
import { MinerError, messageOf } from '../model/errors.js';
import { unquotePath } from '../model/quoted-path.js';
import { plainText } from '../model/text.js';
import { type ChangedFile, isUnchanged } from './change-set.js';

/** No line of a hunk starts so. Between git's sections there may be commit messages, which can say anything. */
const SECTION = /(?<=^|\n)(?=diff --(?:git|cc|combined) |(?:From|commit) [0-9a-f]{40})/;
const COMBINED = /^diff --(?:cc|combined) ([^\n]+)/;
/** A header that names one file twice, in quotes or not, under no prefixes or any two. */
const SAME_NAME = /^diff --git (?:([^\n]{1,5000}) \1|("?)[^/\n]*\/([^\n]{1,5000}) \2[^/ \n]*\/\3)\n/;
const MOVED_NAME = /\n(?:rename|copy) (?:from|to) ([^\n]+)/g;

function parsed(text: string): StructuredPatch[] {
  try {
    return parsePatch(text).filter(({ isGit, oldFileName }) => isGit || oldFileName !== undefined);
  } catch (cause) {
    const problem = `The diff is cut short or miscounted: ${plainText(messageOf(cause), 200)}.`;
    throw new MinerError('BAD_ARGUMENT', problem, 'Give all of it, as `git diff --no-color` prints it.', { cause });
  }
}

function markedNames({ oldFileName = '', newFileName = '' }: StructuredPatch): string[] {
  const names = [oldFileName, newFileName].filter((name) => name !== '/dev/null');
  return names.every((name) => /^[ab]\//.test(name)) ? names.map((name) => name.slice(2)) : names;
}

function fileOf(patch: StructuredPatch, [from, path = from]: readonly string[] = markedNames(patch)): ChangedFile {
  const { oldFileName, newFileName, hunks, isCopy, isCreate, isDelete } = patch;
  const edit = hunks.length === 0 ? {} : { hunks };
  if (isCreate || isCopy || oldFileName === '/dev/null') return { path, status: 'added', ...edit };
  if (isDelete || newFileName === '/dev/null') return { path, status: 'deleted', ...edit };
  return from === path ? { path, status: 'modified', ...edit } : { path, status: 'renamed', from, ...edit };
}

/** Git's own header lines give the names whatever the prefixes, which jsdiff takes to be a/ and b/. */
function fileInSection(section: string): ChangedFile {
  const combined = COMBINED.exec(section)?.[1];
  if (combined) return { path: unquotePath(combined), status: 'modified' };
  const [, bare, quote, prefixed] = SAME_NAME.exec(section) ?? [];
  const same = bare ?? (prefixed && quote + prefixed);
  const moved = [...section.matchAll(MOVED_NAME)].map(([, name]) => name);
  const names = same && moved.length === 0 ? [same] : moved;
  const file = fileOf(parsed(section)[0], names.length > 0 ? names.map(unquotePath) : undefined);
  const isModeOnly = file.status === 'modified' && !file.hunks && !section.includes('\nindex ');
  return isModeOnly ? { ...file, status: 'unchanged' } : file;
}

export function filesInPatch(diff: string): ChangedFile[] {
  const text = `${diff.replaceAll('\r\n', '\n').replace(/\n$/, '')}\n`;
  const sections = text.split(SECTION).filter((section) => section.startsWith('diff --'));
  const files = sections.length > 0 ? sections.map(fileInSection) : parsed(text).map((patch) => fileOf(patch));
  // A series may change a file twice, and then no one set of hunks describes it.
  const byPath = new Map<string, ChangedFile>();
  for (const file of files) {
    const earlier = byPath.get(file.path);
    const status = earlier?.status === 'unchanged' ? file.status : earlier?.status;
    byPath.set(file.path, status ? { ...earlier, path: file.path, status, hunks: undefined } : file);
  }
  return [...byPath.values()].map((file) => (isUnchanged(file) ? { ...file, status: 'unchanged' } : file));
}
