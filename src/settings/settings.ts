import { SETTINGS_PATH } from '../model/path.js';
import type { WrittenSettings } from './model.js';

export const MAX_SETTINGS_BYTES = 1_000_000;

type WithoutDefault =
  'since' | 'incidentsFile' | 'incidentTitles' | 'repositories' | 'warnOnFragile' | 'warnThreshold' | 'coChangeForm';
/** The settings in force. `since` is spelt YYYY-MM-DD. */
export type Settings = Required<Omit<WrittenSettings, '$schema' | 'formatVersion' | WithoutDefault>> &
  Pick<WrittenSettings, WithoutDefault>;

export const DEFAULT_SETTINGS: Settings = {
  include: [],
  exclude: [],
  generated: [],
  bots: [],
  notBots: [],
  agents: [],
  revertPatterns: [],
  incidentPatterns: [],
  maxCommitFiles: 30,
  maxBytes: 2_000_000,
  fragileDays: 730,
  denyBudget: 0.01,
  alarmBudget: 0.1,
  askAtStop: true,
  planAtPrompt: true,
  rules: {},
  silence: [],
  frame: false,
  generators: [],
  sync: [],
};

/** Settings from a file's bytes; the defaults when there is no file. `name` is what errors call it. */
export async function settingsFrom(bytes: Uint8Array | undefined, name: string = SETTINGS_PATH): Promise<Settings> {
  if (!bytes) return DEFAULT_SETTINGS;
  const { parseSettings } = await import('./parser.js');
  return { ...DEFAULT_SETTINGS, ...(await parseSettings(bytes, name)) };
}
