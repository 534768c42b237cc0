import { MinerError } from '../model/errors.js';
import { plainText } from '../model/text.js';

export const MAX_EXPORT_BYTES = 20_000_000;
export const MAX_INCIDENTS = 50_000;

const LINK_PREFIX =
  '(?:fix|fixing|related|linked|affected|changed|impacted|causing|culprit|rootcause|git|github|gitlab)?';
const LINK_SUFFIX = '(?:id|number|no|url|link|name)?s?';

/** Names of each column, in lower case and without punctuation. Where several are present, the earliest here wins. */
const NAMES = {
  id: '(?:incident|issue|ticket)(?:key|number|no) key number (?:incident|issue|ticket)?id identifier ref(?:erence)? ticket incident no #',
  date: `(?:incident)?(?:date|day)(?:time)? (?:date)?(?:occurred|started|start)(?:at|on|date|time)?
    (?:date)?(?:detected|declared|reported|opened|created)(?:at|on|date|time)? timestamp time when datum fecha
    (?:date)?(?:resolved|closed)(?:at|on|date|time)?`,
  title:
    '(?:incident)?title summary subject headline (?:incident)?name shortdescription description titel titre incident',
  commits: `${LINK_PREFIX}(?:commit|(?:commit)?(?:sha1?|hash(?:es)?)|revision|changeset)${LINK_SUFFIX}`,
  pulls: `${LINK_PREFIX}(?:pr|pull|pullrequest|mr|mergerequest)${LINK_SUFFIX}`,
  paths: `${LINK_PREFIX}(?:path|file|filepath|folder|directory|directories)${LINK_SUFFIX}(?:changed|affected)?`,
};

type Field = keyof typeof NAMES;
const LINK_FIELDS = ['commits', 'pulls', 'paths'] as const;
/** For each field, the positions of its columns, best first. */
export type Columns = Record<Field, number[]>;

/** An incident as the file has it. */
export interface WrittenIncident {
  place: string;
  /** The filled cells of each field, best first. */
  cells: Record<Field, string[]>;
  /** Whether each cell is one entry of a JSON list, and so must not be split. */
  pathsAreListed?: boolean;
}

/** Takes a clause about rows that the export holds, or should hold, and that mark no file. */
export type Warn = (problem: string) => void;

/** A fault at a place in the export. Its name is added by `parseIncidentExport`. */
export class ExportFault extends Error {
  readonly remedy: string;

  constructor(problem: string, remedy: string) {
    super(problem);
    this.remedy = remedy;
  }

  inFile(name: string): MinerError {
    return new MinerError('BAD_INCIDENT_EXPORT', `${plainText(name)}: ${this.message}.`, this.remedy);
  }
}

export function tooLarge(limit: string): ExportFault {
  return new ExportFault(`it is over the limit of ${limit}`, 'Export fewer columns or a shorter period.');
}

export function quoted(value: string): string {
  return `"${plainText(value, 80)}"`;
}

export function mapFields<From, To>(source: Record<Field, From>, convert: (value: From) => To): Record<Field, To> {
  return Object.fromEntries(Object.entries(source).map(([field, value]) => [field, convert(value)])) as Record<
    Field,
    To
  >;
}

const PATTERNS = mapFields(NAMES, (names) => names.split(/\s+/).map((name) => new RegExp(`^${name}$`)));

/** "Custom field (Fix commits)" is how Jira names a column, and "Date (UTC)" is a date. */
function plainName(header: string): string {
  const name = header.slice(0, 100).toLowerCase().trim();
  return name === '#' ? name : name.replace(/^custom field \((.*)\)$|[([][^)\]]*[)\]]/g, '$1').replace(/[^a-z\d]/g, '');
}

export function columnsOf(headers: readonly string[]): Columns {
  const names = headers.map(plainName);
  const columns = mapFields(PATTERNS, (patterns) =>
    patterns.flatMap((pattern) => names.flatMap((name, position) => (pattern.test(name) ? [position] : []))),
  );
  return { ...columns, title: columns.title.filter((position) => position !== columns.id[0]) };
}

/** What a set of columns lacks to describe incidents, if anything. */
export function lackOf(columns: Columns): string | undefined {
  if (columns.date.length === 0) return '"date"';
  return LINK_FIELDS.some((field) => columns[field].length > 0) ? undefined : '"commits", "pulls" or "paths"';
}
