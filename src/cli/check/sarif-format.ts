// SARIF 2.1.0, as code scanning services read it.
import { PACKAGE_NAME, packageVersion } from '../../files/package.js';
import { plainText } from '../../model/text.js';
import type { Entry, View } from './view.js';

const LEVELS = { deny: 'error', warn: 'warning', annotate: 'note' };
const RULES = {
  'omitted-partner': 'A file changes without a partner that is recorded as changing with it.',
  'fragile-file': 'A file that is recorded as fragile changes.',
};

/** Even in plain messages, SARIF reads [text](target) as a link and {0} as a placeholder. */
function message(lines: readonly string[]): { text: string } {
  const text = lines.map((line) => plainText(line)).join('\n');
  return { text: text.replace(/[\\[\]]/g, '\\$&').replace(/[{}]/g, '$&$&') };
}

function resultOf({ assessment: { path, omissions, waived }, action, lines }: Entry): object {
  const ruleId: keyof typeof RULES = omissions.length > 0 ? 'omitted-partner' : 'fragile-file';
  const uri = path.split('/').map(encodeURIComponent).join('/');
  return {
    ruleId,
    level: LEVELS[action],
    message: message(lines),
    locations: [{ physicalLocation: { artifactLocation: { uri, uriBaseId: '%SRCROOT%' }, region: { startLine: 1 } } }],
    ...(waived !== undefined && { suppressions: [{ kind: 'external', justification: plainText(waived) }] }),
  };
}

export function sarifLog({ entries, note, verdict, reach, report }: View): object {
  const rules = Object.entries(RULES).map(([id, text]) => ({ id, shortDescription: { text } }));
  const toolExecutionNotifications = [
    ...report.warnings.map((warning) => ({ level: 'warning', message: message([warning]) })),
    { level: 'note', message: message([...(note ? [note] : []), verdict, reach]) },
  ];
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: PACKAGE_NAME, version: packageVersion(), rules } },
        invocations: [{ executionSuccessful: true, toolExecutionNotifications }],
        results: entries.map(resultOf),
      },
    ],
  };
}
