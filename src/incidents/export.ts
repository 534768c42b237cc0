import { stripVTControlCharacters } from 'node:util';
import { decodeText } from '../files/decode.js';
import { dateFault, readDates } from '../model/date.js';
import type { IncidentRow } from '../model/incident.js';
import { counted } from '../model/text.js';
import { ExportFault, MAX_EXPORT_BYTES, quoted, tooLarge, type WrittenIncident } from './columns.js';
import { incidentsInJson } from './json-list.js';
import { linksOf } from './links.js';
import { incidentsInTable } from './table.js';

const MAX_TITLE_LENGTH = 1000;
const JSON_START = /^(?:\s|\/\/.*\n)*(?:\/\*|\{|\[\s*(?:[{\]]|\/[/*]))/;

function writtenIncidents(bytes: Uint8Array, name: string): WrittenIncident[] {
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
  return isJson ? incidentsInJson(text) : incidentsInTable(text);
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

function rowsOf(incidents: readonly WrittenIncident[]): IncidentRow[] {
  const dates = readDates(incidents.map(({ cells }) => cells.date[0] ?? ''));
  return incidents.flatMap((incident, index) => {
    const { place, cells } = incident;
    const links = linksOf(incident);
    // Totals, footers and incidents that no code caused: a row that points at nothing cannot mark a file.
    if (Object.values(links).every((list) => list.length === 0) && dates[index].length !== 1) return [];
    return { place, id: cells.id[0] ?? place, day: dayOf(incident, dates[index]), title: titleOf(incident), ...links };
  });
}

/** Reads an incident tracker's CSV, TSV or JSON export as people save it. `name` is what errors call it. */
export function parseIncidentExport(bytes: Uint8Array, name: string): IncidentRow[] {
  try {
    return rowsOf(writtenIncidents(bytes, name));
  } catch (error) {
    throw error instanceof ExportFault ? error.inFile(name) : error;
  }
}
