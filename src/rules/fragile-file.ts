import { namesOf } from '../change/change-set.js';
import { type Found, rule } from './rule.js';

export const fragileFile = rule({
  code: 'fragile-file',
  evidence: 'record',
  severity: 'annotate',
  summary: 'A file changes that has a recent revert or incident, or that is listed as fragile.',
  remedy: 'Read the reverts and incidents that the evidence names.',
  needs: [],
  find: ({ change, recorded, settings }) =>
    change.files.flatMap((file) =>
      namesOf(file).flatMap((path): Found[] => {
        const fragility = recorded.fragility(path);
        if (!fragility || (!fragility.listed && file.isCosmetic && file.status === 'modified')) return [];
        const { source, tier, reason: text, score, evidence, listed } = fragility;
        const severity = tier !== 'ASSERTED' && (listed || settings.warnOnFragile) ? 'warn' : 'annotate';
        return [
          { path, partner: null, severity, score, reasons: [{ kind: 'fragility', path, source, text, evidence }] },
        ];
      }),
    ),
});
