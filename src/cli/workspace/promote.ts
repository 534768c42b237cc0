import { promote } from '../../check/promotable.js';
import { MinerError } from '../../model/errors.js';
import { counted } from '../../model/text.js';
import type { Promotion, SkipReason } from '../../workspace/promote.js';
import { EXIT, type ExitCode, print, printJson, warn } from '../output.js';

interface Options {
  all?: boolean;
  dryRun?: boolean;
  json?: boolean;
}

const SKIP_WORDS: Record<SkipReason, string> = {
  'no-evidence': 'no recent revert or incident is recorded',
  'already-listed': 'it has an entry, which is left as it is',
  'listed-without-evidence':
    'its entry has no evidence, so codex-mcp will not deny; to get the mined evidence, remove it and promote again',
};

const SYMMETRY =
  'Readers of "manual" treat a pair as symmetric: a change to either file now calls for the other, even where history shows one direction only.';

function describe({ file, written, fragileFiles, coChangePatterns, skipped }: Promotion): string[] {
  const added = `${counted(fragileFiles.length, 'fragile file')} and ${counted(coChangePatterns.length, 'pair')}`;
  const isEmpty = fragileFiles.length + coChangePatterns.length === 0;
  return [
    ...fragileFiles.map(({ path, evidence }) => `fragile  ${path} (${counted(evidence.length, 'evidence record')})`),
    ...coChangePatterns.map(({ files }) => `pair     ${files.join(' and ')}`),
    ...skipped.map(({ path, reason }) => `skipped  ${path}: ${SKIP_WORDS[reason]}`),
    isEmpty ? `Nothing to add to ${file}.` : `${written ? 'Added' : 'Would add'} ${added} to "manual" in ${file}.`,
  ];
}

export async function run(paths: string[], { all = false, dryRun = false, json }: Options): Promise<ExitCode> {
  if (all === paths.length > 0) {
    throw new MinerError('BAD_ARGUMENT', 'promote takes either paths or --all.', 'Give one of the two.');
  }
  const { manualProblem, ...promotion } = await promote(process.cwd(), all ? 'all' : paths, !dryRun);
  const notes = promotion.coChangePatterns.length > 0 ? [SYMMETRY] : [];
  if (manualProblem) warn(`"manual" was not valid under the standard, and stays so: ${manualProblem}.`);
  if (json) printJson({ ...promotion, notes });
  else print(...describe(promotion), ...notes);
  return EXIT.nothingToReport;
}
