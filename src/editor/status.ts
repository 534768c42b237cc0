import { describeReasons } from '../gate/wording.js';
import { plainText } from '../model/text.js';
import type { UriOf } from './diagnostics.js';
import { type Outcome, standing } from './outcome.js';
import type { ChangedFileStatus, ChangeStatus } from './protocol.js';

/** The whole change, for a client that draws badges, a tree or a status line. */
export function statusOf(outcome: Outcome, uriOf: UriOf): ChangeStatus {
  const root = uriOf('');
  if ('problem' in outcome)
    return {
      root,
      state: outcome.isUnadopted ? 'unadopted' : 'failed',
      notes: [outcome.problem],
      files: [],
      fragile: [],
    };
  const { result, lookup } = outcome;
  const shown = standing(outcome);
  const files = result.assessments.map(({ path, action, message }): ChangedFileStatus => {
    const own = shown.filter(({ finding }) => finding.path === path);
    const spot = own.find((one) => one.spot !== one.partner)?.spot;
    const omitted = own.flatMap(({ finding, partner }) =>
      partner
        ? { uri: uriOf(partner.path), path: plainText(partner.path), line: partner.line, why: describeReasons(finding) }
        : [],
    );
    return { uri: uriOf(spot?.path ?? path), path: plainText(path), line: spot?.line, action, message, omitted };
  });
  const fragile = lookup.fragileFiles().map(({ path }) => uriOf(path));
  return { root, state: 'checked', notes: result.warnings.map((warning) => plainText(warning)), files, fragile };
}
