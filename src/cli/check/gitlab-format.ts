// GitLab's Code Quality report.
import { interrupts } from '../../gate/findings.js';
import { describeFinding } from '../../gate/wording.js';
import type { Places } from './places.js';
import { fingerprintOf } from './remarks.js';
import type { View } from './view.js';

/** The report cannot mark a finding as waived or as a note, so it holds only those that stand. */
export function codeQualityReport({ entries }: View, places: Places): object[] {
  return entries.flatMap(({ assessment, findings }) =>
    findings
      .filter(({ action }) => interrupts(action))
      .map((finding) => {
        const { path, line = 1 } = places.of(finding);
        return {
          description: describeFinding(finding, assessment.tier),
          check_name: finding.code,
          fingerprint: fingerprintOf(finding),
          severity: finding.action === 'deny' ? 'blocker' : 'minor',
          location: { path, lines: { begin: line } },
        };
      }),
  );
}
