// SARIF 2.1.0, with all that GitHub's code scanning requires of it.
import { urlPath } from '../../editor/web-links.js';
import { PACKAGE_NAME, packageVersion } from '../../files/package.js';
import type { Finding } from '../../gate/findings.js';
import { isPlace } from '../../gate/findings.js';
import { describeReason } from '../../gate/wording.js';
import { plainText } from '../../model/text.js';
import { RULES } from '../../rules/index.js';
import type { Places } from './places.js';
import { fingerprintOf, type Remark, remarksOf } from './remarks.js';
import type { View } from './view.js';

const LEVELS = { deny: 'error', warn: 'warning', annotate: 'note' };
const MAX_RESULTS = 25_000;
const TO_WAIVE = 'To waive it, end a commit message with "Workspace-Waiver: <path> -- <reason>".';

/** Even in plain messages, SARIF reads [text](target) as a link and {0} as a placeholder. */
function message(lines: readonly string[]): { text: string } {
  const text = lines.map((line) => plainText(line)).join('\n');
  return { text: text.replace(/[\\[\]]/g, '\\$&').replace(/[{}]/g, '$&$&') };
}

function location(path: string, region?: object): object {
  return { physicalLocation: { artifactLocation: { uri: urlPath(path), uriBaseId: '%SRCROOT%' }, region } };
}

function relatedTo({ partner, reasons }: Finding): object[] {
  const lines = reasons.filter(isPlace).map((reason) => ({
    ...location(reason.path, { startLine: reason.line }),
    message: message([describeReason(reason)]),
  }));
  const whole =
    partner === null || partner.endsWith('/')
      ? []
      : [{ ...location(partner, { startLine: 1 }), message: message([partner]) }];
  return (lines.length > 0 ? lines : whole).map((one, index) => ({ id: index + 1, ...one }));
}

function resultOf({ finding, action, place: { path, line = 1, width }, lines }: Remark): object {
  const { code, waived } = finding;
  return {
    ruleId: code,
    level: LEVELS[action],
    message: message(lines),
    locations: [location(path, { startLine: line, startColumn: 1, endLine: line, endColumn: width + 1 })],
    relatedLocations: relatedTo(finding),
    partialFingerprints: { primaryLocationLineHash: `${fingerprintOf(finding)}:1` },
    ...(waived && { suppressions: [{ kind: 'external', justification: plainText(waived.reason) }] }),
  };
}

export function sarifLog(view: View, places: Places): object {
  const { note, verdict, limits, report } = view;
  const rules = RULES.map(({ code: id, summary, remedy }) => ({
    id,
    shortDescription: { text: summary },
    fullDescription: { text: `${summary} ${remedy}` },
    help: { text: `${remedy} ${TO_WAIVE}` },
  }));
  const remarks = remarksOf(view, places, fingerprintOf);
  const cut =
    remarks.length > MAX_RESULTS ? [`Only the gravest ${MAX_RESULTS} of ${remarks.length} results are given.`] : [];
  const toolExecutionNotifications = [
    ...[...report.warnings, ...cut].map((warning) => ({ level: 'warning', message: message([warning]) })),
    { level: 'note', message: message([...(note ? [note] : []), verdict, ...limits]) },
  ];
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: PACKAGE_NAME, version: packageVersion(), rules } },
        invocations: [{ executionSuccessful: true, toolExecutionNotifications }],
        columnKind: 'utf16CodeUnits',
        results: remarks.slice(0, MAX_RESULTS).map(resultOf),
      },
    ],
  };
}
