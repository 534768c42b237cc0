// The closing summary of `generate`: what was read, what was left out, and what stands out.
import type { Run } from '../../generate/generate.js';
import { counted } from '../../model/text.js';
import type { Reason } from '../../signals/activity.js';
import type { FileRecord, HistoryRecord, MinedWorkspace } from '../../workspace/mined-model.js';
import { sharedCommitsOf } from '../../workspace/pairs.js';
import type { Pair } from '../../workspace/types.js';
import { section } from '../output.js';

const SHOWN = 5;

const LEFT_OUT: Record<Reason, [one: string, many: string]> = {
  merges: ['merge', 'merges'],
  empty: ['empty', 'empty'],
  excluded: ['of excluded files', 'of excluded files'],
  shallowBoundary: ['at the shallow boundary', 'at the shallow boundary'],
  beforeSince: ['before "since"', 'before "since"'],
  copies: ['cherry-picked copy', 'cherry-picked copies'],
  bots: ['by a bot', 'by bots'],
  ignored: ['in .git-blame-ignore-revs', 'in .git-blame-ignore-revs'],
  oversized: ['oversized', 'oversized'],
};

type Scored = Pick<FileRecord, 'fragility' | 'changeCount' | 'revertCount'> & { path: string; incidentCount: number };

export function highlightsOf({ generated }: MinedWorkspace): { mostFragile: Scored[]; pairs: Pair[] } {
  const { fileIndex } = generated;
  const scores = Object.keys(fileIndex).map((path) => ({ path, score: fileIndex[path].fragility }));
  const mostFragile = scores
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, SHOWN)
    .map(({ path }) => {
      const { fragility, changeCount, revertCount, incidentCount = 0 } = fileIndex[path];
      return { path, fragility, changeCount, revertCount, incidentCount };
    });
  return { mostFragile, pairs: generated.coChange.filter((pair) => !pair.generated).slice(0, SHOWN) };
}

function fileLine({ path, fragility, changeCount, revertCount, incidentCount }: Scored): string {
  const counts = [
    counted(changeCount, 'change'),
    revertCount && counted(revertCount, 'revert'),
    incidentCount && counted(incidentCount, 'incident'),
  ];
  return `${fragility.toFixed(2)}  ${path}  (${counts.filter(Boolean).join(', ')})`;
}

function gateLine({ gate }: HistoryRecord): string {
  return `Gate: omitted-partner warns from strength ${gate.warn} and denies from ${gate.deny}${gate.calibrated ? '' : ' (uncalibrated)'}. \`workspace-miner backtest\` measures how often \`check\` would have interrupted.`;
}

export function summaryLines({ workspace, read, engine }: Run): string[] {
  const { history, fileIndex } = workspace.generated;
  const { total, used, reverts, incidents, leftOut } = history.commits;
  const { mostFragile, pairs } = highlightsOf(workspace);
  const reasons = Object.entries(leftOut).map(([reason, count]) => counted(count, ...LEFT_OUT[reason as Reason]));
  const how = [
    read < total && `${counted(read, 'new', 'new')}, the rest cached`,
    engine === 'embedded' && 'embedded engine',
  ].filter(Boolean);
  const files = counted(history.fileCount ?? Object.keys(fileIndex).length, 'file');
  return [
    `Read ${counted(total, 'commit')}${how.length > 0 ? ` (${how.join('; ')})` : ''}: ${files}, ${counted(reverts, 'revert')}, ${counted(incidents, 'incident')}.`,
    `Co-change uses ${counted(used, 'commit')}${reasons.length > 0 ? `; left out: ${reasons.join(', ')}` : ''}.`,
    gateLine(history),
    ...section('Highest fragility scores', mostFragile.map(fileLine)),
    ...section(
      'Change together',
      pairs.map((pair) => `${pair.files.join(' + ')}  (${counted(sharedCommitsOf(pair), 'commit')})`),
    ),
  ];
}
