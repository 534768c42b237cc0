import { findOverlaps, type Overlap, type OverlapReport } from '../../boundary/overlap/overlap.js';
import { locateWorkTree } from '../../git/locate.js';
import { EXIT, type ExitCode, print, printJson, warn } from '../output.js';
import { listed, pairBasis } from './lines.js';

function overlapLines({ between, base, shared, coupled }: Overlap): string[] {
  return [
    `${between.join(' and ')}, since ${base.slice(0, 12)}:`,
    ...listed(shared, (path) => `both change ${path}`),
    ...listed(coupled, (pair) => {
      const other = between[pair.side === between[0] ? 1 : 0];
      return `${pair.side} changes ${pair.path}, and ${other} its partner ${pair.partner} (${pairBasis(pair)})`;
    }),
  ];
}

function reportLines({ sides, overlaps }: OverlapReport): string[] {
  if (sides.length < 2) return ['Nothing to compare. Add a worktree, or name other branches.'];
  if (overlaps.length > 0) return overlaps.flatMap(overlapLines);
  return [`No overlap found among ${sides.map(({ name }) => name).join(', ')}. They may still conflict in other ways.`];
}

export async function run(branches: string[], { json }: { json?: boolean }): Promise<ExitCode> {
  const report = await findOverlaps(locateWorkTree('.').root, branches);
  if (json) printJson(report);
  else for (const line of reportLines(report)) print(line);
  warn(...report.unchecked.map((what) => `Unchecked: ${what}`));
  return report.overlaps.length > 0 ? EXIT.finding : EXIT.nothingToReport;
}
