// A team's own wording, from the settings `incidentPatterns` and `revertPatterns`.
import { MinerError, messageOf } from '../../model/errors.js';
import { detached, plainText } from '../../model/text.js';
import { TIME_LIMIT_SECONDS, timeLimiter } from '../../model/time-limit.js';

type Setting = 'incidentPatterns' | 'revertPatterns';

interface Pattern {
  setting: Setting;
  written: string;
  expression: RegExp;
}

const MAX_LABEL = 40;
/** For each piece of guarded work, which is a few hundred messages. */
const ALLOWANCE_MS = 500;

function compile(setting: Setting, written: string): Pattern {
  try {
    return { setting, written, expression: new RegExp(written, 'im') };
  } catch (error) {
    const cause = `"${setting}" holds a broken pattern: ${plainText(messageOf(error), 200)}.`;
    throw new MinerError('BAD_SETTINGS', cause, 'Write it as a JavaScript regular expression.', { cause: error });
  }
}

export interface OwnPatterns {
  /** What the first of a setting's patterns matched. */
  labelIn(setting: Setting, message: string): string | undefined;
  /** Runs work that calls `labelIn`, and names the pattern that keeps it from ending. Absent with no patterns. */
  guard?(work: () => void): void;
}

export function ownPatterns(settings: Record<Setting, readonly string[]>): OwnPatterns {
  const settingNames = Object.keys(settings) as Setting[];
  const patterns = settingNames.flatMap((setting) => settings[setting].map((written) => compile(setting, written)));
  if (patterns.length === 0) return { labelIn: () => undefined };
  const spent = new Map<Pattern, number>();
  let running: Pattern | undefined;

  function tooSlow(): MinerError {
    const { setting, written } =
      running ?? patterns.reduce((a, b) => ((spent.get(b) ?? 0) > (spent.get(a) ?? 0) ? b : a));
    return new MinerError(
      'BAD_SETTINGS',
      `"${setting}" holds ${plainText(JSON.stringify(written), 200)}, which did not finish within ${TIME_LIMIT_SECONDS} seconds on this history's messages.`,
      'Rewrite it without a repeat inside a repeat, such as (\\w+\\s?)+, and without a leading .* or the like.',
    );
  }

  function labelIn(setting: Setting, message: string): string | undefined {
    for (const pattern of patterns) {
      if (pattern.setting !== setting) continue;
      running = pattern;
      const start = performance.now();
      const match = pattern.expression.exec(message);
      spent.set(pattern, (spent.get(pattern) ?? 0) + performance.now() - start);
      running = undefined;
      if (match) return detached(plainText(match[0].slice(0, 200).trim(), MAX_LABEL)) || 'incident';
    }
    return undefined;
  }

  return { labelIn, guard: timeLimiter(ALLOWANCE_MS, tooSlow) };
}
