// Writes src/plan/weights.json from the subjects and the longer messages of the corpus.
import { writeFileSync } from 'node:fs';
import { packageFile } from '../../src/files/package.js';
import { openRepository } from '../../src/git/repository.js';
import { findCandidates } from '../../src/plan/candidates.js';
import { inputsOf } from '../../src/plan/inputs.js';
import { bodyTermsOf } from '../../src/plan/rank.js';
import { SourceReader } from '../../src/plan/sources.js';
import { readTask } from '../../src/plan/task.js';
import { DEFAULT_SETTINGS } from '../../src/settings/settings.js';
import { learn } from './learn.mjs';
import { messageTasks, subjectTasks } from './tasks.mjs';

const [SUBJECTS, MESSAGES] = [160, 120];
const MAX_OUTLINES = 3000;

async function casesOf(repo) {
  const repository = await openRepository({ repo, concurrency: 1 });
  try {
    const reader = await SourceReader.open(repository, DEFAULT_SETTINGS, await repository.engine.list(repository.tip));
    const [cases, outlines] = [[], new Map()];
    for (const { text, base, files } of [...subjectTasks(repo, SUBJECTS), ...messageTasks(repo, MESSAGES)]) {
      if (outlines.size > MAX_OUTLINES) outlines.clear();
      const task = readTask(text);
      const { candidates } = await findCandidates(task, await reader.at(base), outlines);
      const right = candidates.flatMap(({ file }, at) => (files.includes(file.path) ? at : []));
      cases.push({ inputs: inputsOf(candidates, bodyTermsOf(task)), right });
    }
    return cases;
  } finally {
    repository.close();
  }
}

export async function run(repositories) {
  const cases = [];
  for (const repo of repositories) {
    cases.push(...(await casesOf(repo)));
    console.error(`Read ${repo}.`);
  }
  writeFileSync(packageFile('src/plan/weights.json'), `${JSON.stringify(learn(cases), null, 2)}\n`);
  console.log(`Fitted on ${cases.length} tasks. Build again to use the new weights.`);
}
