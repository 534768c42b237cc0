// Ranks a task's candidates by the weights that bench/plan/fit.mjs writes, and says whether the first are worth showing.
import { rounded } from '../model/statistics.js';
import { type Candidate, findCandidates, type Matches } from './candidates.js';
import { inputsOf, sharesOf } from './inputs.js';
import { reasonsFor } from './reasons.js';
import { isSmallTalk, tellingTerms } from './small-talk.js';
import type { Sources } from './sources.js';
import type { Task, TaskTerm } from './task.js';
import { FILES_SHOWN, type PlannedFile } from './types.js';
import weights from './weights.json' with { type: 'json' };

const MAX_FILES = 10;
/** A plan is confident when its first five files have this much of the likelihood. */
const CONFIDENT_SHARE = 0.8;
/** And one of them must have this share of the telling words of the title, unless the task points right at it. */
const LEAST_COVERAGE = 0.5;

export function bodyTermsOf({ terms }: Task): number {
  return terms.filter(({ isInTitle }) => !isInTitle).length;
}

/** The share of some terms that a file has: in its text or path, or in the messages of its changes that are like the task. */
function shareHeld(
  terms: readonly TaskTerm[],
  { file, features, text, pathWords }: Candidate,
  { history }: Matches,
): number {
  if (features.named + features.frame + features.excerpts > 0) return 1;
  const said = history.alike.filter(({ files }) => files.includes(file.path)).flatMap(({ message }) => message.terms);
  const held = terms.filter(
    ({ id, word }) => text.words.includes(word) || pathWords.includes(word) || said.includes(id),
  );
  return held.length / (terms.length || 1);
}

export async function rankFiles(task: Task, sources: Sources): Promise<{ files: PlannedFile[]; confident: boolean }> {
  const matches = await findCandidates(task, sources);
  const { candidates } = matches;
  const telling = tellingTerms(task);
  // Shares add up to 1 however poor the candidates are, and words such as "add" and "fix" match anywhere.
  if (telling.length > 0 && candidates.every((candidate) => shareHeld(telling, candidate, matches) === 0))
    return { files: [], confident: false };
  const inTitle = telling.filter(({ isInTitle }) => isInTitle);
  const shares = sharesOf(inputsOf(candidates, bodyTermsOf(task)), weights);
  const ranked = candidates
    .map((candidate, at) => ({ candidate, share: shares[at], reasons: reasonsFor(candidate, matches, telling) }))
    .filter(({ reasons }) => reasons.length > 0)
    .sort((a, b) => b.share - a.share || a.candidate.at - b.candidate.at)
    .slice(0, MAX_FILES);
  const shown = ranked.slice(0, FILES_SHOWN);
  return {
    files: ranked.map(({ candidate, share, reasons }) => ({
      path: candidate.file.path,
      score: rounded(share, 3),
      reasons,
    })),
    confident:
      !isSmallTalk(task) &&
      shown.reduce((sum, { share }) => sum + share, 0) >= CONFIDENT_SHARE &&
      shown.some(
        ({ candidate }) => shareHeld(inTitle.length > 0 ? inTitle : telling, candidate, matches) >= LEAST_COVERAGE,
      ),
  };
}
