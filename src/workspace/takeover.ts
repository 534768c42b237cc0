// What becomes of the file that `generate` finds: what of it is kept, and what is refused.

import { PACKAGE_NAME } from '../files/package.js';
import { isRecord, JsonSyntaxError, parseJson } from '../model/json.js';
import { plainText } from '../model/text.js';
import { type Conflict, splitConflict } from './conflicts.js';
import { type Member, membersOf, newlineOf, valueAt } from './json-spans.js';
import { refuseNewer, SECTIONS } from './read.js';
import { EMPTY_MANUAL } from './render.js';
import type { Workspace } from './standard-model.js';

export interface Takeover {
  manualText: string;
  notes: string[];
  /** The document, when it has the outline of 0.3 or 0.4. Its content is not validated yet. */
  workspace?: Workspace;
  /** A fault that regenerating mends. */
  mended?: string;
  /** Whether it has an older format, whose conversion drops fields. */
  converted?: boolean;
}

/** What a scan wrote in the flat versions. Every other field may be a person's. */
const SCANNED_FIELDS: ReadonlySet<string> = new Set([
  ...SECTIONS,
  '$schema',
  'version',
  'generatedAt',
  'repository',
  'topology',
  'ciProvider',
  'agentFiles',
  'frameworks',
  'packages',
  'gitSummary',
  'hygiene',
]);

/** The top level of 0.3 and 0.4, where `version` repeats `generated.specVersion`. */
const TOP_LEVEL: readonly string[] = [...SECTIONS, 'version'];

const quoted = (key: string): string => `"${plainText(key, 60)}"`;
const conversionNote = (name: string): string => `${name} has a format older than 0.3, and is converted.`;

function refuseUnknownKeys(text: string, members: readonly Member[], known: readonly string[]): void {
  const unknown = members.find(({ key }) => !known.includes(key));
  if (!unknown) return;
  const problem = `${quoted(unknown.key)} is not allowed at the top level; to keep it, move it into "manual"`;
  throw new JsonSyntaxError(text, unknown.keyStart, problem);
}

/** The one `manual` of a document, if it has one. A second would be lost, so it is refused. */
export function manualMember(text: string, members: readonly Member[] = membersOf(text)): Member | undefined {
  const [manual, second] = members.filter(({ key }) => key === 'manual');
  if (second) throw new JsonSyntaxError(text, second.keyStart, 'a second "manual"; join the two');
  if (!manual || isRecord(valueAt(text, manual))) return manual;
  throw new JsonSyntaxError(text, manual.start, '"manual" is not a JSON object');
}

function manualTextOf(text: string, members: readonly Member[]): string {
  const manual = manualMember(text, members);
  return manual ? text.slice(manual.start, manual.end) : EMPTY_MANUAL;
}

/** The `manual` of a broken file, if that part is sound. */
export function salvageManual(text: string): string | undefined {
  try {
    const manual = manualMember(text);
    return manual && text.slice(manual.start, manual.end);
  } catch {
    return undefined;
  }
}

function fromConflict(text: string, { sides, hunks }: Conflict, name: string): Takeover {
  const [ours, theirs] = sides.map((side) => salvageManual(side) ?? (side.includes('"manual"') ? null : EMPTY_MANUAL));
  if (ours === null || ours !== theirs) {
    const start = sides[0].indexOf('"manual"');
    const { marker } = hunks.find(({ end }) => end > start) ?? hunks[0];
    throw new JsonSyntaxError(text, marker, 'a merge conflict leaves "manual" in doubt; resolve that part by hand');
  }
  for (const side of sides) {
    refuseNewer(valueAt(side), name);
    const unknown = membersOf(side).find(({ key }) => !TOP_LEVEL.includes(key));
    if (unknown) {
      const problem = `a merge conflict, with ${quoted(unknown.key)} at the top level; resolve it by hand`;
      throw new JsonSyntaxError(text, hunks[0].marker, problem);
    }
  }
  return {
    manualText: ours,
    notes: [`Regenerating resolves the merge conflict in ${name}; \`git add\` it afterwards.`],
    mended: new JsonSyntaxError(text, hunks[0].marker, 'a merge conflict').message,
  };
}

function fromFlatVersion(text: string, members: readonly Member[], name: string): Takeover {
  const manualText = manualTextOf(text, members);
  const taken = new Set(membersOf(manualText).map(({ key }) => key));
  const kept = members.filter(({ key }) => !SCANNED_FIELDS.has(key));
  const clash = kept.find(({ key }) => taken.has(key));
  if (clash) throw new JsonSyntaxError(text, clash.keyStart, `${quoted(clash.key)} is in "manual" too; join the two`);
  const notes = [conversionNote(name)];
  if (kept.length === 0) return { manualText, notes, converted: true };
  const newline = newlineOf(text);
  const moved = kept.map(({ keyStart, end }) => `${newline}    ${text.slice(keyStart, end).replaceAll('\n', '\n  ')}`);
  const opening = manualText.slice(0, -1).trimEnd() + (taken.size > 0 ? ',' : '');
  notes.push(`Moved into "manual": ${plainText(kept.map(({ key }) => key).join(', '), 300)}.`);
  return { manualText: `${opening}${moved.join(',')}${newline}  }`, notes, converted: true };
}

function fromSections(document: Record<string, unknown>, manualText: string, name: string): Takeover {
  const { generated = {} } = document;
  const version = isRecord(generated) ? generated.specVersion : null;
  if (isRecord(generated) && (version === undefined || version === '0.1' || version === '0.2')) {
    const converted = Object.keys(generated).length > 0;
    return { manualText, converted, notes: converted ? [conversionNote(name)] : [] };
  }
  const producer = (document as Workspace).generated?.by?.name;
  const notes =
    typeof producer === 'string' && producer !== PACKAGE_NAME
      ? [`${name} is taken over from ${plainText(producer, 60)}: "manual" is kept, and the rest is replaced.`]
      : [];
  const lacksSection = SECTIONS.some((key) => document[key] === undefined);
  if (lacksSection && (version === '0.3' || version === '0.4')) return { manualText, notes };
  return { manualText, notes, workspace: document as Workspace };
}

/**
 * Throws a JsonSyntaxError, which has the line and column, at whatever regenerating would lose.
 * `mayBeFlat` is false where a top-level `version` is more likely another tool's, as in package.json.
 */
export function takeOver(text: string, name: string, mayBeFlat: boolean): Takeover {
  if (text.trim() === '') return { manualText: EMPTY_MANUAL, notes: [] };
  const parsed = valueAt(text);
  const conflict = parsed === undefined ? splitConflict(text) : undefined;
  if (conflict) return fromConflict(text, conflict, name);
  const document = parsed ?? parseJson(text);
  if (!isRecord(document)) throw new JsonSyntaxError(text, 0, 'it is not a JSON object');
  refuseNewer(document, name);
  const members = membersOf(text);
  const specVersion = isRecord(document.generated) && document.generated.specVersion;
  const hasSections = specVersion === '0.3' || specVersion === '0.4';
  if (mayBeFlat && !hasSections && typeof document.version === 'string') return fromFlatVersion(text, members, name);
  refuseUnknownKeys(text, members, hasSections ? TOP_LEVEL : SECTIONS);
  return fromSections(document, manualTextOf(text, members), name);
}
