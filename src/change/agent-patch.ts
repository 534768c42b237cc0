// The change that a Codex patch makes, read as Codex reads it.
import { resolve } from 'node:path';
import { MinerError } from '../model/errors.js';
import { type ChangedFile, type Hunk, isUnchanged } from './change-set.js';

const BEGIN = '*** Begin Patch';
const END = '*** End Patch';
const HEADER = /^\*\*\* (Add File|Delete File|Update File|Move to): (.+)$/s;
const STATUSES: Record<string, ChangedFile['status']> = { 'Add File': 'added', 'Delete File': 'deleted' };
const SHELL_WORD = String.raw`(?:'[^']*'|"[^"]*"|\\.|[^\s;&|'"\\])+`;
const LEADING_WORD = String.raw`(?:if|then|else|do|env|exec|command|time|\w+=[^\s;&|({'"]*)[ \t]+`;
/** Where a shell expects a command's name, also in the script of `sh -c '…'`. An argument of `grep` is no call. */
const COMMAND_START = String.raw`(?:^|[;&|({\n]|[ \t]-l?c[ \t]+['"])[ \t]*(?:${LEADING_WORD})*`;
const CHANGE_FOLDER = new RegExp(String.raw`${COMMAND_START}cd[ \t]+(?:--[ \t]+)?(${SHELL_WORD})`, 'g');
/** After a wrapper such as `timeout 5`, a call is known by the patch that follows it. */
const FED_A_PATCH = String.raw`[\s/]apply_?patch(?:[ \t]*<<|[ \t]+['"]$)`;
const CALL = new RegExp(String.raw`${COMMAND_START}(?:[\w$./~-]*/)?apply_?patch(?:[\s<]|$)|${FED_A_PATCH}`);
/** A `cd` in a subshell that has ended moves nothing. */
const ENDED_SUBSHELL = /\((?=[^()]*\bcd[ \t])[^()]*\)/g;
const ANY_WORD = /(?:'[^']*'|"[^"]*"|\\.|[^\s;&|<>()='"\\])+/g;
const MAX_SPLIT = 20_000;
const HEREDOC = /<<-?[ \t]*['"\\]?([\w-]+)/;

function unreadablePatch(problem: string): MinerError {
  return new MinerError('BAD_ARGUMENT', `The patch ${problem}.`, 'The real diff is checked when the agent stops.');
}

/** Reads up to the end of a patch. Within an update a leading space marks context, so only there is it not padding. */
function filesIn(lines: Iterator<string>, folder: string): ChangedFile[] {
  const files: (ChangedFile & { hunks: Hunk[] })[] = [];
  let inUpdate = false;
  for (let next = lines.next(); !next.done; next = lines.next()) {
    const line: string = inUpdate ? next.value.trimEnd() : next.value.trim();
    if (line.startsWith(END)) break;
    const [, kind, name] = HEADER.exec(line) ?? [];
    const file = files.at(-1);
    if (name !== undefined) {
      const path = resolve(folder, name);
      if (kind === 'Move to' && file) Object.assign(file, { status: 'renamed', from: file.path, path });
      else files.push({ path, status: STATUSES[kind] ?? 'modified', hunks: [] });
      inUpdate = kind === 'Update File' || kind === 'Move to';
    } else if (line === '*** End of File') inUpdate = false;
    else if (file) {
      // This format has no line numbers.
      if (line.startsWith('@@') || file.hunks.length === 0) file.hunks.push({ oldStart: 0, newStart: 0, lines: [] });
      if (!line.startsWith('@@')) file.hunks.at(-1)?.lines.push(next.value || ' ');
    }
  }
  if (files.length === 0) throw unreadablePatch('names no file');
  return files.map((file) => (isUnchanged(file) ? { ...file, status: 'unchanged' } : file));
}

function withoutQuotes(word: string): string {
  return word.replace(/'([^']*)'|"([^"]*)"|\\(.)/g, (_, single, double, escaped) => single ?? double ?? escaped);
}

/** The first words of a shell script, with those of the scripts that it quotes. Nothing is expanded. */
export function wordsOf(script: string, limit: number): string[] {
  const split = (text: string): string[] => (text.match(ANY_WORD) ?? []).slice(0, limit).map(withoutQuotes);
  return split(script.slice(0, MAX_SPLIT))
    .flatMap((word) => (/\s/.test(word) ? [word, ...split(word)] : [word]))
    .slice(0, limit);
}

function unquoted(word: string): string {
  if (/[$`]|^~|^-$/.test(word.replace(/'[^']*'/g, ''))) throw unreadablePatch('runs in a folder that a shell computes');
  return withoutQuotes(word);
}

function skipThrough(lines: Iterator<string>, delimiter: string): void {
  for (let next = lines.next(); !next.done && next.value.trim() !== delimiter; ) next = lines.next();
}

/** The files, by absolute path, of the patches that a shell script applies. A patch that it only prints is none. */
export function filesOfScript(script: string, cwd: string): ChangedFile[] {
  if (!script.includes(BEGIN)) return [];
  const lines = script.split(/\r?\n/).values();
  const folders: string[] = [];
  let files: ChangedFile[] = [];
  let called = false;
  for (const line of lines) {
    const [command] = line.split(BEGIN, 1);
    for (const [, word] of command.replace(ENDED_SUBSHELL, '').matchAll(CHANGE_FOLDER)) folders.push(word);
    called ||= CALL.test(command);
    if (called && command !== line) {
      files = files.concat(filesIn(lines, resolve(cwd, ...folders.map(unquoted))));
      called = false;
    } else if (!called) {
      const delimiter = HEREDOC.exec(line)?.[1];
      if (delimiter) skipThrough(lines, delimiter);
    }
  }
  return files;
}

/** The files, by absolute path, in the input of the `apply_patch` tool. */
export function filesOfPatch(patch: string, cwd: string): ChangedFile[] {
  const start = patch.indexOf(BEGIN);
  if (start < 0) throw unreadablePatch(`lacks "${BEGIN}"`);
  if (CALL.test(patch.slice(0, start))) return filesOfScript(patch, cwd);
  return filesIn(patch.slice(start).split(/\r?\n/).values(), cwd);
}
