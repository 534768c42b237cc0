// Agent hooks read settings on every call, so whatever only explains a fault is loaded when there is one.

import { decodeText } from '../files/decode.js';
import { dateFault, readDates } from '../model/date.js';
import { MinerError, messageOf } from '../model/errors.js';
import { checkJson, isRecord, parseJson } from '../model/json.js';
import { repositoryPath } from '../model/path.js';
import { plainText } from '../model/text.js';
import { settingsModel, type WrittenSettings } from './model.js';

const FORMAT_VERSION = 1;
const STRING_OR_COMMENT = /"(?:[^"\\\n]|\\.)*"?\s*(:)?|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g;

export type KeyPath = readonly (string | number)[];

/** Something wrong with the value at `path`. `problem` continues a sentence that starts with the key. */
export interface Fault {
  path: KeyPath;
  problem: string;
  remedy: string;
}

function parsed(text: string, name: string): unknown {
  try {
    const isEmpty = text.replace(STRING_OR_COMMENT, (token) => (token.startsWith('/') ? '' : token)).trim() === '';
    // Only a file with many brackets can be nested too deeply.
    if (text.split(/[[{]/, 101).length > 100) checkJson(text, { comments: true });
    return isEmpty ? {} : parseJson(text, { comments: true });
  } catch (cause) {
    const problem = `${name}, ${plainText(messageOf(cause))}.`;
    throw new MinerError('BAD_SETTINGS', problem, 'Correct the JSON; comments and trailing commas are allowed.', {
      cause,
    });
  }
}

function keyCount(value: unknown): number {
  if (typeof value !== 'object' || value === null) return 0;
  const inner = Object.values(value);
  return inner.reduce((count: number, item) => count + keyCount(item), Array.isArray(value) ? 0 : inner.length);
}

/** Parsers keep only the last of two equal keys, and so end up with fewer than the text has. */
function mayRepeatKeys(text: string, json: unknown): boolean {
  return [...text.matchAll(STRING_OR_COMMENT)].filter(([, colon]) => colon).length !== keyCount(json);
}

function refuseNewerFormat(json: unknown, name: string): void {
  const version = isRecord(json) ? json.formatVersion : undefined;
  if (Number.isInteger(version) && Number(version) > FORMAT_VERSION) {
    const problem = `${name} has format version ${version}, and this release reads only version ${FORMAT_VERSION}.`;
    throw new MinerError('NEWER_FORMAT', problem, 'Upgrade workspace-miner.');
  }
}

function patternFaults(setting: 'incidentPatterns' | 'revertPatterns', patterns: readonly string[] = []): Fault[] {
  return patterns.flatMap((pattern, index) => {
    const path = [setting, index];
    try {
      const matchesAll = new RegExp(pattern, 'i').test('');
      return matchesAll ? { path, problem: 'matches every message', remedy: 'Make it require some text.' } : [];
    } catch (error) {
      const problem = `is not a regular expression (${messageOf(error).split(': ').at(-1)?.toLowerCase()})`;
      return { path, problem, remedy: 'Use JavaScript syntax, without slashes or flags; letter case is ignored.' };
    }
  });
}

function fileInRepository(written: string): string | undefined {
  const path = /^(?:[\\/]|~[\\/]|[a-z]+:[\\/]|[a-z]:)|\0/i.test(written) ? undefined : repositoryPath(written);
  return path && !/(?:^|\/)\.git(?:\/|$)/i.test(path) ? path : undefined;
}

/** Gives dates and paths their one spelling, and finds what types alone cannot rule out. */
function normalised(written: WrittenSettings): { settings: WrittenSettings; faults: Fault[] } {
  const settings = { ...written };
  const faults = (['incidentPatterns', 'revertPatterns'] as const).flatMap((key) => patternFaults(key, written[key]));
  if (written.since !== undefined) {
    const [meanings] = readDates([written.since]);
    if (meanings.length === 1) settings.since = meanings[0];
    else faults.push({ path: ['since'], problem: dateFault(meanings), remedy: 'Write it as YYYY-MM-DD.' });
  }
  for (const key of ['incidentsFile', 'frame'] as const) {
    const value = written[key];
    if (typeof value !== 'string') continue;
    settings[key] = fileInRepository(value);
    if (settings[key] !== undefined) continue;
    faults.push({
      path: [key],
      problem: 'is not a file inside the repository',
      remedy: 'Give it from the repository root.',
    });
  }
  return { settings, faults };
}

/** Reads the settings file as people save it, and refuses what it cannot understand. */
export async function parseSettings(bytes: Uint8Array, name: string): Promise<WrittenSettings> {
  const text = decodeText(bytes);
  const json = parsed(text, name);
  refuseNewerFormat(json, name);
  const { data, error } = settingsModel.safeParse(json, { reportInput: true });
  const { settings, faults } = normalised(data ?? {});
  if (error || faults.length > 0 || mayRepeatKeys(text, json)) {
    const { refuseFaults } = await import('./faults.js');
    refuseFaults({ name, text, issues: error?.issues ?? [], faults });
  }
  return settings;
}
