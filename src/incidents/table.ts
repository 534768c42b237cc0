import { CsvError, type Options, parse } from 'csv-parse/sync';
import { readDates } from '../model/date.js';
import { counted } from '../model/text.js';
import {
  type Columns,
  columnsOf,
  ExportFault,
  lackOf,
  MAX_INCIDENTS,
  mapFields,
  quoted,
  tooLarge,
  type Warn,
  type WrittenIncident,
} from './columns.js';

const SEPARATORS = [',', ';', '\t', '|'];
const MAX_LINES_ABOVE_HEADER = 100;
const MAX_HEADER_LENGTH = 100_000;
/** "#12" and "#INC-12" are ids or pull requests. */
const COMMENT = /^(?:#(?![a-z-]{0,20}\d)|\/\/)/i;
/** Such a row is a comment even if it has a date. */
const COMMENTED_OUT = /^(?:#+|\/\/)\s/;
const TOTAL = /^(?:grand |sub)?(?:totals?|sum|count)\b/i;

interface Header {
  /** Counted from 0. */
  line: number;
  separator: string;
  names: string[];
  columns: Columns;
}

interface Row {
  line: number;
  cells: string[];
}

/** Spreadsheets guard text as ="0012" or '0012, and a space after a closing quote leaves the quotes in. */
function plainCell(cell: string): string {
  return cell
    .replaceAll('\0', '')
    .trim()
    .replace(/^=?"([^"]*)"$|^'([^']*)'?$/s, '$1$2')
    .trim();
}

function dialect(separator: string): Options {
  return { delimiter: separator, record_delimiter: '\n', relax_quotes: true, ltrim: separator !== '\t' };
}

function headersOn(text: string, line: number, separators: readonly string[]): Header[] {
  if (text.length > MAX_HEADER_LENGTH) return [];
  return separators.flatMap((separator) => {
    try {
      const [names = []] = parse(text, dialect(separator));
      return { line, separator, names: names.map(plainCell), columns: columnsOf(names) };
    } catch {
      return [];
    }
  });
}

/** Titles, notes and comments may stand above the header, and a comment may even list the columns. */
function findHeader(lines: readonly string[]): Header {
  const declared = /^"?sep=(.)/i.exec(lines[0])?.[1];
  const candidates = lines
    .slice(0, MAX_LINES_ABOVE_HEADER + 1)
    .flatMap((text, line) => headersOn(text, line, declared ? [declared] : SEPARATORS));
  const usable = candidates.filter(({ columns }) => !lackOf(columns));
  const header = usable.find(({ names }) => !/^(?:#.|\/\/)/.test(names[0])) ?? usable.at(-1);
  if (header) return header;
  const known = ({ columns }: Header): number => Object.values(columns).flat().length;
  const nearest = candidates.toSorted((a, b) => known(b) - known(a))[0];
  throw new ExportFault(
    nearest && known(nearest) > 0
      ? `row ${nearest.line + 1}, ${quoted(lines[nearest.line])}, has no column named ${lackOf(nearest.columns)}`
      : 'no header row was found',
    'Give it a header such as id,date,title,commits,pulls,paths.',
  );
}

function unclosedQuote(line: number): ExportFault {
  return new ExportFault(
    `a quote opened in row ${line} is never closed`,
    'Close it, and double any quote inside a cell.',
  );
}

function rowsBelow({ line, separator }: Header, lines: readonly string[]): Row[] {
  const rows: Row[] = [];
  let lastLine = line + 1;
  const keep = (cells: string[], context: { lines: number }): null => {
    lastLine = line + 1 + context.lines;
    const firstLine = lastLine - (cells.join('').split('\n').length - 1);
    // Tolerating stray quotes would let an unclosed one swallow the rows up to the next, which leaves it in the cell.
    if (cells.some((cell) => /^"[^"]*\n/.test(cell))) throw unclosedQuote(firstLine);
    if (rows.push({ line: firstLine, cells: cells.map(plainCell) }) > MAX_INCIDENTS)
      throw tooLarge(counted(MAX_INCIDENTS, 'row'));
    return null;
  };
  try {
    const body = lines.slice(line + 1).join('\n');
    parse(body, { ...dialect(separator), relax_column_count: true, skip_empty_lines: true, on_record: keep });
    return rows;
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw unclosedQuote(lines.findIndex((text, index) => index >= lastLine && text !== '') + 1);
  }
}

function checkWidth({ line, cells }: Row, { names, separator }: Header): void {
  const width = cells.findLastIndex(Boolean) + 1;
  if (width > names.length) {
    throw new ExportFault(
      `row ${line} has ${counted(width, 'cell')} but the header has ${names.length}; the last is ${quoted(cells[width - 1])}`,
      `Put quotes around any cell that contains ${quoted(separator)}.`,
    );
  }
  if (width === 1 && SEPARATORS.some((other) => cells[0].split(other).length >= Math.max(3, names.length))) {
    throw new ExportFault(
      `row ${line}, ${quoted(cells[0])}, is a single cell`,
      `Separate its cells with ${quoted(separator)}, as in the header.`,
    );
  }
}

/** Sorting a sheet moves its header down among the rows. */
function rowsAbove({ line, separator }: Header, lines: readonly string[]): Row[] {
  return lines
    .slice(0, line)
    .flatMap((text, at) => headersOn(text, at, [separator]))
    .map(({ line, names }) => ({ line: line + 1, cells: names }));
}

/** The rows of a CSV or TSV file, without comments, totals, rules and repeats of the header. */
export function incidentsInTable(text: string, warn: Warn): WrittenIncident[] {
  const lines = text.split(/\r*\n|\r/);
  const header = findHeader(lines);
  const { date, commits, pulls, paths } = header.columns;
  const fills = ({ cells }: Row, positions: readonly number[]): boolean => positions.some((at) => cells[at]);
  const isDated = ({ cells }: Row): boolean =>
    date.some((at) => readDates([(cells[at] ?? '').replace(COMMENTED_OUT, '')])[0].length > 0);
  const isIncident = (row: Row): boolean => isDated(row) && fills(row, [...commits, ...pulls, ...paths]);
  const leaveOut = ({ line }: Row, why: string): void => warn(`row ${line} ${why}`);

  function isFiller(row: Row): boolean {
    const { cells } = row;
    if (cells[date[0]] === header.names[date[0]] || cells.every((cell) => /^[-=:]*$/.test(cell))) return true;
    if (COMMENT.test(cells[0])) {
      if (!isIncident(row)) return true;
      if (!COMMENTED_OUT.test(cells[0])) return false;
      leaveOut(row, 'is left out as a comment: remove the row, or the mark at its start');
      return true;
    }
    if (!TOTAL.test(cells[0]) || date.some((at) => /\d/.test(cells[at] ?? ''))) return false;
    const namesCode = [...commits, ...paths].some((at) => at > 0 && /[a-z]/i.test(cells[at] ?? ''));
    if (namesCode) leaveOut(row, 'is left out as a total: give it a date if it is an incident');
    return true;
  }

  for (const row of rowsAbove(header, lines)) {
    if (row.cells.length === header.names.length && isIncident(row))
      leaveOut(row, 'is left out: it is above the header');
  }
  return rowsBelow(header, lines)
    .filter((row) => !isFiller(row))
    .map((row) => {
      checkWidth(row, header);
      const cells = mapFields(header.columns, (positions) => positions.map((at) => row.cells[at]).filter(Boolean));
      return { place: `row ${row.line}`, cells };
    });
}
