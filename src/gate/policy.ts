// What people have decided about the rules: their severities, the silenced pairs, and waivers.
import { MinerError } from '../model/errors.js';
import { SETTINGS_PATH } from '../model/path.js';
import { plainText } from '../model/text.js';
import { RULES } from '../rules/index.js';
import type { Settings } from '../settings/settings.js';
import type { Waiver } from './findings.js';

export interface Policy {
  /** By code, for the rules that the settings name. */
  severities: Settings['rules'];
  isSilenced(a: string, b: string): boolean;
  waiverOf(path: string): string | undefined;
}

interface Decisions {
  rules?: Settings['rules'];
  silence?: readonly (readonly string[])[];
  waivers?: readonly Waiver[];
}

/** `normal` gives git's spelling of a path that a person wrote. */
export function policyOf(
  { rules = {}, silence = [], waivers = [] }: Decisions,
  normal: (path: string) => string | undefined,
): Policy {
  const unknown = Object.keys(rules).find((code) => !RULES.some((rule) => rule.code === code));
  if (unknown !== undefined) {
    const codes = RULES.map(({ code }) => code).sort();
    throw new MinerError(
      'BAD_SETTINGS',
      `"rules" in ${SETTINGS_PATH} names "${plainText(unknown, 80)}", which is no rule.`,
      `The rules are ${codes.join(', ')}.`,
    );
  }
  const key = (path: string): string | undefined => normal(path.replace(/(?<=.)\/$/, ''));
  const pairs = silence.map((pair) => pair.map(key));
  const reasons = new Map(waivers.map(({ path, reason }) => [key(path), reason]));
  const bare = (path: string): string => path.replace(/\/$/, '');
  return {
    severities: rules,
    isSilenced: (a, b) =>
      pairs.some(([one, other]) => (one === a && other === bare(b)) || (one === bare(b) && other === a)),
    waiverOf: (path) => reasons.get(bare(path)),
  };
}
