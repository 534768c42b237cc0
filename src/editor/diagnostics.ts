// Findings as an editor's diagnostics and quick fixes. Their text is plain, so nothing from a repository comes alive.
import type { CodeAction, Diagnostic, Location, Range } from 'vscode-languageserver';
import { PACKAGE_NAME } from '../files/package.js';
import { describeFinding, describeReasons } from '../gate/wording.js';
import { plainText } from '../model/text.js';
import { type Checked, type Failed, type Shown, type Spot, standing } from './outcome.js';
import { type CommandTarget, OPEN_COMMAND, WAIVE_COMMAND } from './protocol.js';

export type UriOf = (path: string) => string;

const [ERROR, WARNING] = [1, 2] as const;

export function rangeOf({ line, start, end }: Omit<Spot, 'path'>): Range {
  return { start: { line: line - 1, character: start }, end: { line: line - 1, character: end } };
}

function diagnosticOf({ finding, spot, partner }: Shown, { lookup }: Checked, uriOf: UriOf): Diagnostic {
  const words = describeFinding(finding, lookup.fragility(finding.path)?.tier ?? null);
  const location: Location | undefined = partner && { uri: uriOf(partner.path), range: rangeOf(partner) };
  return {
    range: rangeOf(spot),
    severity: finding.action === 'deny' ? ERROR : WARNING,
    source: PACKAGE_NAME,
    code: finding.code,
    message:
      spot === partner ? `Left out of the deletion of ${plainText(finding.path)}: ${describeReasons(finding)}.` : words,
    ...(location &&
      spot !== partner && { relatedInformation: [{ location, message: 'This may need the matching change.' }] }),
  };
}

/** By path. */
export function diagnosticsOf(checked: Checked, uriOf: UriOf): Map<string, Diagnostic[]> {
  const byPath = new Map<string, Diagnostic[]>();
  for (const shown of standing(checked)) {
    const { path } = shown.spot;
    byPath.set(path, [...(byPath.get(path) ?? []), diagnosticOf(shown, checked, uriOf)]);
  }
  return byPath;
}

/** Without it, a file that could not be checked would look like one with no finding. */
export function failureDiagnostic({ problem }: Failed): Diagnostic {
  const range = rangeOf({ line: 1, start: 0, end: 0 });
  return { range, severity: WARNING, source: PACKAGE_NAME, code: 'not-checked', message: problem };
}

/** For the findings on these lines, and for those whose diagnostics the editor has moved here since the last save. */
export function quickFixes(
  checked: Checked,
  path: string,
  { start, end }: Range,
  offered: readonly Diagnostic[],
  uriOf: UriOf,
): CodeAction[] {
  const fixes = standing(checked).flatMap((shown) => {
    const { finding, spot, partner } = shown;
    if (spot.path !== path) return [];
    const diagnostic = diagnosticOf(shown, checked, uriOf);
    const moved = offered.find(({ message }) => message === diagnostic.message);
    if (!moved && (spot.line - 1 < start.line || spot.line - 1 > end.line)) return [];
    const fix = (title: string, command: string, target: CommandTarget): CodeAction => ({
      title,
      kind: 'quickfix',
      diagnostics: [moved ?? diagnostic],
      command: { title, command, arguments: [target] },
    });
    const waived = partner?.path ?? finding.path;
    const waive = fix(`Waive ${plainText(waived)} until the next commit`, WAIVE_COMMAND, { uri: uriOf(waived) });
    if (!partner || partner === spot) return [waive];
    const place = plainText(partner.path) + (partner.line > 1 ? `:${partner.line}` : '');
    return [fix(`Open ${place}`, OPEN_COMMAND, { uri: uriOf(partner.path), line: partner.line }), waive];
  });
  return [...new Map(fixes.map((fix) => [fix.title, fix])).values()];
}
