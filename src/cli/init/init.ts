import { join, relative } from 'node:path';
import type { ClientName } from '../../agents/clients/index.js';
import { mayBeSparse } from '../../git/locate.js';
import type { Host, Sources } from '../../init/ci-jobs.js';
import { type Adoption, adopt } from '../../init/init.js';
import { isChange } from '../../init/plan.js';
import { MinerError } from '../../model/errors.js';
import { shellWord } from '../../model/text.js';
import { summaryLines } from '../generate/summary.js';
import { EXIT, type ExitCode, print, section, warn } from '../output.js';
import { withProgress } from '../progress.js';
import { type ReadingFlags, readingOptions } from '../reading.js';

interface Flags extends ReadingFlags, Sources {
  ci?: Host;
  agent?: ClientName[];
  dryRun?: boolean;
}

const DONE = { create: 'Created', update: 'Updated', keep: 'Kept' };

function fileLines({ steps, artifact, mined }: Adoption, dryRun: boolean): string[] {
  const line = (fate: keyof typeof DONE, path: string, purpose?: string): string =>
    `${dryRun ? `Would ${fate}` : DONE[fate]} ${path}${purpose ? ` (${purpose})` : ''}`;
  const isBehind = artifact.fate === 'keep' && mined.state !== 'current';
  return [
    line(artifact.fate, artifact.path, isBehind ? '`workspace-miner generate` brings it up to date' : undefined),
    ...steps.map((step) =>
      line(isChange(step) ? (step.before === undefined ? 'create' : 'update') : 'keep', step.path, step.purpose),
    ),
  ];
}

function nextSteps({ tree, steps, uncommitted }: Adoption, { ci, agent, dryRun }: Flags): string[] {
  if (dryRun) return ['Run this again without --dry-run.'];
  const inside = !relative(tree.root, process.cwd()).startsWith('..');
  const git = inside ? 'git' : `git -C ${shellWord(tree.root)}`;
  const names = uncommitted.paths.map((path) => shellWord(inside ? relative('.', join(tree.root, path)) : path));
  const flags = [uncommitted.someIgnored && '--force', mayBeSparse(tree) && '--sparse'].filter(Boolean);
  const more = [
    !ci && '--ci github (or gitlab) for pull requests',
    !agent && '--agent claude (or codex, copilot, cursor, gemini, opencode) for agents',
  ];
  const lines = [
    ...new Set(steps.flatMap(({ todo }) => todo ?? [])),
    names.length > 0 && `Commit the files: ${[git, 'add', ...flags, ...names].join(' ')}`,
    'Edit a file, and run `workspace-miner check`.',
    more.some(Boolean) && `Run init again with ${more.filter(Boolean).join(', or ')}.`,
  ];
  return lines.filter(Boolean).map((line, index) => `${index + 1}. ${line}`);
}

export async function run(repo: string, flags: Flags): Promise<ExitCode> {
  const { ci, action, agent = [], dryRun = false } = flags;
  if (ci === undefined && (action ?? flags.package) !== undefined)
    throw new MinerError('BAD_ARGUMENT', '--action and --package go with --ci.', 'Add --ci github or --ci gitlab.');
  const adoption = await withProgress((onProgress) =>
    adopt({ ...flags, repo, agents: agent, dryRun, mining: { ...readingOptions(flags), onProgress } }),
  );
  const { mined } = adoption;
  warn(...mined.workspace.generated.warnings.map((warning) => `warning: ${warning}`), ...mined.notes);
  print(
    ...summaryLines(mined),
    ...section('Files', fileLines(adoption, dryRun)),
    ...section('Next', nextSteps(adoption, flags)),
  );
  return EXIT.nothingToReport;
}
