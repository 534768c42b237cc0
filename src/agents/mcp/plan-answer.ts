import { PACKAGE_NAME } from '../../files/package.js';
import type { WorkTree } from '../../git/locate.js';
import { MinerError } from '../../model/errors.js';
import { planChange } from '../../plan/plan.js';
import { planLines } from '../../plan/wording.js';
import { prepareInBackground } from '../hooks/prepare.js';
import { type Answer, answerOf, READING_MS } from './answer.js';
import { boundedRecord } from './bounds.js';

const A_GUESS = 'A plan is a guess from words and history. Read the files before you rely on it.';

export async function plannedChange(tree: WorkTree, task: string): Promise<Answer> {
  const signal = AbortSignal.timeout(READING_MS);
  const { notes, ...plan } = await planChange({ repo: tree.root, task, signal }).catch((error) => {
    if (!signal.aborted) throw error;
    prepareInBackground(tree);
    const remedy = `Ask again in a minute, or run \`${PACKAGE_NAME} plan --prepare\`.`;
    throw new MinerError('GIT_FAILED', 'Reading the repository for the first time took too long.', remedy);
  });
  return answerOf('A plan for this task, at HEAD.', planLines({ ...plan, notes }), boundedRecord(plan), [
    A_GUESS,
    ...notes,
  ]);
}
