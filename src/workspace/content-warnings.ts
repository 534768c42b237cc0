// What a valid file may hold that no reader can use: paths that are not canonical or name no file, and malformed rules.
import { isRecord } from '../model/json.js';
import { handTypedPath, isWithin, storedPathFault } from '../model/path.js';
import { counted, plainText } from '../model/text.js';
import { pointerTo } from './json-spans.js';
import type { ValidationError } from './validate.js';

const MAX_NOTES = 5;

type Placed = [pointer: string, value: unknown];

function membersAt([pointer, value]: Placed): Placed[] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).map(([key, member]) => [pointerTo(pointer, key), member]);
}

/** A value that should be a list may be its one item. */
function itemsAt(placed: Placed): Placed[] {
  if (placed[1] === undefined || placed[1] === null) return [];
  return Array.isArray(placed[1]) ? membersAt(placed) : [placed];
}

function fieldAt([pointer, value]: Placed, key: string): Placed {
  return [pointerTo(pointer, key), isRecord(value) ? value[key] : undefined];
}

function keysAt([pointer, value]: Placed): Placed[] {
  return isRecord(value) ? Object.keys(value).map((key) => [pointerTo(pointer, key), key]) : [];
}

function pathsInPattern(pattern: Placed): Placed[] {
  if (Array.isArray(pattern[1])) return membersAt(pattern);
  const files = fieldAt(pattern, 'files');
  if (Array.isArray(files[1])) return membersAt(files);
  const keys = keysAt(pattern);
  return membersAt(pattern).flatMap((list, at) => (Array.isArray(list[1]) ? [keys[at], ...membersAt(list)] : []));
}

function partnersInRule(rule: Placed): Placed[] {
  return [...itemsAt(fieldAt(rule, 'partners')), ...itemsAt(fieldAt(rule, 'partner'))];
}

function pathsInManual(manual: Placed): Placed[] {
  return [
    ...itemsAt(fieldAt(manual, 'fragileFiles')).map((entry) => (isRecord(entry[1]) ? fieldAt(entry, 'path') : entry)),
    ...itemsAt(fieldAt(manual, 'coChangePatterns')).flatMap(pathsInPattern),
    ...itemsAt(fieldAt(manual, 'newFileRules')).flatMap(partnersInRule),
  ];
}

function pathsInGenerated(generated: Placed): Placed[] {
  const index = fieldAt(generated, 'fileIndex');
  const partners = membersAt(index).flatMap((record) => itemsAt(fieldAt(record, 'partners')));
  return [
    ...keysAt(index),
    ...partners.map((partner) => fieldAt(partner, 'path')),
    ...itemsAt(fieldAt(generated, 'coChange')).flatMap((pair) => itemsAt(fieldAt(pair, 'files'))),
    ...itemsAt(fieldAt(generated, 'fragility')).map((record) => fieldAt(record, 'file')),
    ...itemsAt(fieldAt(generated, 'newFileRules')).flatMap(partnersInRule),
  ];
}

function pathWarning([path, value]: Placed, isHandTyped: boolean): ValidationError[] {
  const fault = typeof value === 'string' && storedPathFault(value);
  if (!fault) return [];
  const meant = isHandTyped ? handTypedPath(value) : undefined;
  const message =
    meant === undefined
      ? `${fault}, so it is no valid path; write it from the repository root, as git spells it`
      : `${fault}; write "${plainText(meant, 200)}", or other readers will not match it`;
  return [{ path, message }];
}

/** Brackets are no sign of a glob, since web frameworks put them in file names. */
const GLOB = /[*?]|\{[^{}]*,[^{}]*\}/;

/** An entry that stands for several files matches none. `indexed` are the files that the producer saw. */
function severalFilesWarning([path, value]: Placed, indexed: object): ValidationError[] {
  const meant = typeof value === 'string' ? handTypedPath(value) : undefined;
  if (meant === undefined || Object.hasOwn(indexed, meant)) return [];
  const isFolder = (): boolean => Object.keys(indexed).some((file) => isWithin(file, meant));
  const kind = GLOB.test(meant) ? 'glob' : isFolder() && 'folder';
  if (!kind) return [];
  return [
    { path, message: `is the ${kind} "${plainText(meant, 200)}", which matches nothing; list each file by its path` },
  ];
}

function isText(value: unknown): boolean {
  return typeof value === 'string' && value.trim() !== '';
}

function ruleFault(rule: Placed): string | undefined {
  if (!isRecord(rule[1])) return 'is not an object';
  const { glob, note } = rule[1];
  const partners = partnersInRule(rule);
  if (!isText(glob)) return 'has no "glob"';
  if (partners.length === 0) return 'has no "partners"';
  if (!partners.every(([, partner]) => isText(partner))) return 'has a partner that is not a path';
  return note === undefined || typeof note === 'string' ? undefined : 'has a "note" that is not text';
}

function ruleWarning(rule: Placed): ValidationError[] {
  const fault = ruleFault(rule);
  const example = '{"glob": "migrations/*.sql", "partners": ["schema.sql"]}';
  return fault ? [{ path: rule[0], message: `${fault}; a rule looks like ${example}` }] : [];
}

function manualWarnings(document: unknown): ValidationError[] {
  const manual = fieldAt(['', document], 'manual');
  const [, index] = fieldAt(fieldAt(['', document], 'generated'), 'fileIndex');
  return [
    ...pathsInManual(manual).flatMap((path) => [
      ...pathWarning(path, true),
      ...severalFilesWarning(path, isRecord(index) ? index : {}),
    ]),
    ...itemsAt(fieldAt(manual, 'newFileRules')).flatMap(ruleWarning),
  ];
}

export function contentWarnings(document: unknown): ValidationError[] {
  return [
    ...manualWarnings(document),
    ...pathsInGenerated(fieldAt(['', document], 'generated')).flatMap((path) => pathWarning(path, false)),
  ];
}

/** The faults of `manual` in sentences, for the commands whose user relies on its entries. */
export function notesOnManual(document: unknown): string[] {
  const notes = manualWarnings(document).map(
    ({ path, message }) => `The artifact's ${plainText(path, 300)} ${message}.`,
  );
  const more = `"manual" has ${counted(notes.length - MAX_NOTES, 'more fault')}; \`workspace-miner validate\` lists them.`;
  return notes.length > MAX_NOTES ? [...notes.slice(0, MAX_NOTES), more] : notes;
}
