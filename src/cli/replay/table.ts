import type { Finding } from '../../gate/findings.js';
import { describeFinding } from '../../gate/wording.js';
import { plainText } from '../../model/text.js';

export function row(name: string, ...cells: string[]): string {
  return name.padEnd(18) + cells.map((cell) => cell.padStart(13)).join('');
}

export function findingLine(finding: Finding): string {
  return `  ${finding.action} [${finding.code}] ${plainText(finding.path)}: ${describeFinding(finding, 'OBSERVED')}`;
}
