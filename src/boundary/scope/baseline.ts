// The stored form of a baseline: JSON, with one record a line.
import { closeSync, openSync, rmSync, writeFileSync } from 'node:fs';
import { isAbsolute, resolve } from 'node:path';
import * as z from 'zod/mini';
import { decodeText } from '../../files/decode.js';
import { destinationOf, pathBelow } from '../../files/destination.js';
import { readBounded } from '../../files/read.js';
import { MinerError, messageOf } from '../../model/errors.js';
import { isRecord, parseJson } from '../../model/json.js';
import { counted } from '../../model/text.js';
import type { Observation } from './observe.js';
import { isWritable, type Scope } from './scope.js';

const FORMAT_VERSION = 1;
/** About two million tracked files, and below the longest string that Node can hold. */
const MAX_BASELINE_BYTES = 400_000_000;
const TABLES = ['git', 'linksOut', 'index', 'files'] as const;

const path = z.string().check(z.refine((text) => !isAbsolute(text) && !text.split('/').includes('..')));
const headerModel = z.object({
  formatVersion: z.literal(FORMAT_VERSION),
  root: z.string().check(z.refine(isAbsolute)),
  scope: z.object({ allow: z.array(path), allowFiles: z.array(path), protect: z.array(path) }),
  test: z.nullable(z.object({ command: z.union([z.string(), z.array(z.string()).check(z.minLength(1))]), cwd: path })),
  head: z.object({
    commit: z.nullable(z.string().check(z.regex(/^[0-9a-f]{40}(?:[0-9a-f]{24})?$/))),
    branch: z.nullable(z.string()),
  }),
});

export interface Baseline extends Observation {
  /** Where it is stored, with symlinks resolved. */
  file: string;
  root: string;
  scope: Scope;
  test: { command: string | string[]; cwd: string } | null;
}

export function requireOutOfReach({ file, root, scope }: Pick<Baseline, 'file' | 'root' | 'scope'>): void {
  const path = pathBelow(root, file);
  if (path === undefined || !isWritable(scope, path)) return;
  const cause = `The baseline ${file} lies in the writable area, where the task could rewrite it.`;
  throw new MinerError('UNSAFE_PATH', cause, 'Keep it outside the repository.');
}

/** Paths and values alternate in one flat list: no path becomes an object's key, and it parses fast. */
function tableText(table: ReadonlyMap<string, string>): string {
  const rows = Array.from(table, ([path, value]) => `\n${JSON.stringify(path)},${JSON.stringify(value)}`);
  return `[${rows.join(',')}]`;
}

function baselineText(baseline: Baseline): string {
  const { root, scope, test, head } = baseline;
  const fields = [
    ...Object.entries({ formatVersion: FORMAT_VERSION, root, scope, test, head }).map(
      ([name, value]) => `"${name}":${JSON.stringify(value)}`,
    ),
    ...TABLES.map((name) => `"${name}":${tableText(baseline[name])}`),
  ];
  return `{${fields.join(',\n')}}\n`;
}

/** Never replaces a file, and leaves none behind when it fails. */
export function writeBaseline(baseline: Baseline): void {
  let descriptor: number | undefined;
  try {
    const bytes = Buffer.from(baselineText(baseline));
    if (bytes.length > MAX_BASELINE_BYTES) throw new Error(`it is over ${counted(MAX_BASELINE_BYTES, 'byte')}`);
    descriptor = openSync(baseline.file, 'wx');
    writeFileSync(descriptor, bytes);
  } catch (cause) {
    if (descriptor !== undefined) rmSync(baseline.file, { force: true });
    const problem = `Could not write ${baseline.file}: ${messageOf(cause)}.`;
    throw new MinerError('WRITE_FAILED', problem, 'Check the free space and the permissions.', { cause });
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

function tableFrom(document: Record<string, unknown>, name: string): Map<string, string> {
  const list = document[name];
  if (!Array.isArray(list)) throw new Error(`"${name}" is not a list`);
  const table = new Map<string, string>();
  for (let position = 0; position < list.length; position += 2) {
    if (typeof list[position] !== 'string' || typeof list[position + 1] !== 'string') {
      throw new Error(`record ${position / 2 + 1} of "${name}" is malformed`);
    }
    table.set(list[position], list[position + 1]);
  }
  return table;
}

function baselineFrom(document: unknown, file: string): Baseline {
  if (!isRecord(document)) throw new Error('it is not a JSON object');
  if (typeof document.formatVersion === 'number' && document.formatVersion > FORMAT_VERSION) {
    throw new MinerError('NEWER_FORMAT', `${file} has format ${document.formatVersion}.`, 'Upgrade workspace-miner.');
  }
  const header = headerModel.safeParse(document);
  if (!header.success) throw new Error(`"${header.error.issues[0].path.join('.')}" is missing or malformed`);
  const [git, linksOut, index, files] = TABLES.map((name) => tableFrom(document, name));
  return { ...header.data, file, git, linksOut, index, files };
}

function parseBaseline(bytes: Buffer, file: string): Baseline {
  try {
    return baselineFrom(parseJson(decodeText(bytes)), file);
  } catch (cause) {
    if (cause instanceof MinerError) throw cause;
    const problem = `${file} is not a baseline: ${messageOf(cause)}.`;
    throw new MinerError('BAD_FILE', problem, 'Give the file that `scope snapshot` wrote, unchanged.', { cause });
  }
}

export function readBaseline(given: string): Baseline {
  const file = destinationOf(resolve(given));
  const bytes = readBounded(file, MAX_BASELINE_BYTES, 'BAD_FILE');
  if (!bytes) throw new MinerError('BAD_FILE', `There is no ${file}.`, 'Run `scope snapshot` before the task starts.');
  const baseline = parseBaseline(bytes, file);
  requireOutOfReach(baseline);
  return baseline;
}
