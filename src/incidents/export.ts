import { stripVTControlCharacters } from 'node:util';
import { decodeText } from '../files/decode.js';
import { dateFault, readDates } from '../model/date.js';
import type { IncidentRow } from '../model/incident.js';
import { counted, plainText } from '../model/text.js';
import { ExportFault, MAX_EXPORT_BYTES, quoted, tooLarge, type Warn, type WrittenIncident } from './columns.js';
import { incidentsInJson } from './json-list.js';
import { linksOf } from './links.js';
import { projectMatcher } from './projects.js';
import { incidentsInTable } from './table.js';

const MAX_TITLE_LENGTH = 1000;
/** An id is stored, and a column of ids may turn out to hold sentences or addresses. */
const ID = /^[\p{L}\p{N}_#./-]{1,40}(?: #?\d{1,12})?$/u;
const JSON_START = /^(?:\s|\/\/.*\n)*(?:\/\*|\{|\[\s*(?:[{\]]|\/[/*]))/;

function writtenIncidents(bytes: Uint8Array, name: string, warn: Warn): WrittenIncident[] {
  if (bytes.length > MAX_EXPORT_BYTES) throw tooLarge(counted(MAX_EXPORT_BYTES, 'byte'));
  const text = decodeText(bytes);
  if (/^PK\W{2}|\0.{0,8}\0.{0,8}\0/s.test(text.slice(0, 40)))
    throw new ExportFault('it is not a text file', 'Save it as CSV or JSON, in UTF-8.');
  if (text.startsWith('version https://git-lfs')) {
    throw new ExportFault('it is a Git LFS pointer', 'Commit the export itself, outside LFS.');
  }
  // A failed export leaves an empty file, which must not quietly erase the incidents.
  if (text.trim() === '') throw new ExportFault('it is empty', 'Export it again, or remove it.');
  const isJson = /\.(?:json[cl]?|ndjson)$/i.test(name) || JSON_START.test(text.slice(0, 1000));
  return isJson ? incidentsInJson(text, warn) : incidentsInTable(text, warn);
}

function dayOf({ place, cells }: WrittenIncident, meanings: readonly string[]): string {
  if (meanings.length === 1) return meanings[0];
  const [written] = cells.date;
  const problem = written ? `has the date ${quoted(written)}, which ${dateFault(meanings)}` : 'has no date';
  throw new ExportFault(`${place} ${problem}`, 'Write it as YYYY-MM-DD.');
}

function titleOf({ cells }: WrittenIncident): string {
  const title = (cells.title[0] ?? '').slice(0, MAX_TITLE_LENGTH);
  return stripVTControlCharacters(title).normalize().replace(/\s+/g, ' ');
}

/** A footer fills one cell. */
function isFooter({ cells }: WrittenIncident): boolean {
  return Object.values(cells).flat().length < 2;
}

function rowsOf(incidents: readonly WrittenIncident[], warn: Warn, addresses: readonly string[]): IncidentRow[] {
  const isOurs = projectMatcher(addresses);
  const dates = readDates(incidents.map(({ cells }) => cells.date[0] ?? ''));
  const unlinked: string[] = [];
  const foreign: string[] = [];
  const rows = incidents.flatMap((incident, index) => {
    const { place, cells } = incident;
    const { hasForeign, ...links } = linksOf(incident, isOurs);
    if (hasForeign) foreign.push(place);
    // An incident that no code caused cannot mark a file, so its date does not matter.
    if (Object.values(links).every((list) => list.length === 0)) {
      const isDated = dates[index].length === 1;
      if (!hasForeign && (isDated || !isFooter(incident))) unlinked.push(place);
      if (!isDated) return [];
    }
    return {
      place,
      id: cells.id.find((id) => ID.test(id)) ?? place,
      day: dayOf(incident, dates[index]),
      title: titleOf(incident),
      ...links,
    };
  });
  if (unlinked.length > 0) {
    const count = counted(unlinked.length, 'incident names', 'incidents name');
    warn(`${count} no commit, pull request or path, and can mark no file; the first is ${unlinked[0]}`);
  }
  if (foreign.length > 0) {
    const count = counted(foreign.length, 'incident names', 'incidents name');
    warn(
      `${count} another project's pull request or file, which marks nothing here; the first is ${foreign[0]}. If that project is this one, add its address to "repositories" in the settings`,
    );
  }
  return rows;
}

/**
 * Reads an incident tracker's CSV, TSV or JSON export as people save it. `name` is what messages call it, and
 * `onWarning` gets a sentence for whatever looks like an incident and is left out. Those sentences are stored, so they
 * quote no cell. `addresses` are this repository's own.
 */
export function parseIncidentExport(
  bytes: Uint8Array,
  name: string,
  onWarning?: (sentence: string) => void,
  addresses: readonly string[] = [],
): IncidentRow[] {
  const warn: Warn = (problem) => onWarning?.(`In ${plainText(name)}, ${problem}.`);
  try {
    return rowsOf(writtenIncidents(bytes, name, warn), warn, addresses);
  } catch (error) {
    throw error instanceof ExportFault ? error.inFile(name) : error;
  }
}
