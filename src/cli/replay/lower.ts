// Lowers, in the settings, the habits that a team's own reviews do not bear out.
import { bodyOf, readConfig } from '../../agents/install/config-file.js';
import { withMember } from '../../agents/install/json-edits.js';
import { writeAtomically } from '../../files/write.js';
import type { RuleCode } from '../../gate/findings.js';
import { placeInWorkTree } from '../../git/work-tree.js';
import { MinerError } from '../../model/errors.js';
import { SETTINGS_PATH } from '../../model/path.js';
import type { DraftBacktest, Share } from '../../replay/draft-backtest.js';
import { RULES } from '../../rules/index.js';
import type { Settings } from '../../settings/settings.js';

export const LEAST_JUDGED = 10;
/** Half of what a habit must reach. One that does reach it falls this low by chance about one time in twenty. */
const LEAST_SHARE = 0.25;

export interface Ignored {
  code: RuleCode;
  actedOn: Share;
  /** What a person chose for it, which stands. */
  setting: string | undefined;
}

export function ignoredHabits({ byRule }: DraftBacktest, rules: Settings['rules']): Ignored[] {
  const isHabit = (code: RuleCode): boolean =>
    RULES.some((one) => one.code === code && one.evidence === 'habit' && one.severity !== 'annotate');
  return byRule
    .filter(
      ({ code, actedOn: { count, of } }) =>
        isHabit(code) && rules[code] !== 'annotate' && of >= LEAST_JUDGED && count < LEAST_SHARE * of,
    )
    .map(({ code, actedOn }) => ({ code, actedOn, setting: rules[code] }));
}

/** All else in the file stays as it is. */
export async function lowerInSettings(root: string | undefined, codes: readonly RuleCode[]): Promise<void> {
  if (root === undefined)
    throw new MinerError(
      'BAD_ARGUMENT',
      'A bare repository has no settings file to write.',
      'Run --write in a checkout.',
    );
  const text = readConfig(root, SETTINGS_PATH) ?? '';
  const body = bodyOf(text);
  const lowered = codes.reduce(
    (sofar, code) => withMember(sofar, ['rules', code], 'annotate'),
    body.trim() ? body : '{}\n',
  );
  await writeAtomically(placeInWorkTree(root, SETTINGS_PATH), text.slice(0, text.length - body.length) + lowered);
}
