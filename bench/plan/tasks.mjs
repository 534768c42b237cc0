// The tasks that `plan` is fitted and measured on. Each is { text, base, files }, where `files` are the right answers.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { roleFinder } from '../../src/signals/roles.js';

const MAX_FILES = 10;
const LEAST_BODY = 200;
const ROUTINE = /release|bump|\bv?\d+\.\d+\.\d+/i;
const BY_THE_WAY = ['changelog', 'lockfile', 'generated'];

/** People's commits of a few files, newest first. A changelog that came with other files is no right answer. */
function commitsOf(repo) {
  const format = '--format=%x01%P%x02%an%x02%s%x02%b%x02';
  const log = ['-c', 'core.quotePath=false', 'log', '-5000', '--no-merges', '--no-renames', '--name-status', format];
  const roleOf = roleFinder();
  return execFileSync('git', log, { cwd: repo, encoding: 'utf8', maxBuffer: 1 << 28 })
    .split('\x01')
    .slice(1)
    .flatMap((record) => {
      const [base, author, subject, body, names] = record.split('\x02');
      const changes = names.trim().split('\n');
      const edited = changes
        .flatMap((line) => /^M\t(.*)/.exec(line)?.[1] ?? [])
        .filter((path) => roleOf(path) !== 'test');
      const main = edited.filter((path) => !BY_THE_WAY.includes(roleOf(path)));
      if (/\[bot\]|robot/i.test(author) || ROUTINE.test(subject) || edited.length === 0 || changes.length > MAX_FILES)
        return [];
      return {
        base,
        subject: subject.replace(/ ?\(#\d+\)/, ''),
        body: body.replace(/^(?:[\w-]+-by:|Closes|Fixes|Refs?\b).*/gim, '').trim(),
        files: main.length > 0 ? main : edited,
        isCode: main.some((path) => roleOf(path) === 'production'),
      };
    });
}

export function subjectTasks(repo, count) {
  return commitsOf(repo)
    .slice(0, count)
    .map(({ subject, base, files }) => ({ text: subject, base, files }));
}

/** Whole messages of changes to code, which are the nearest thing to an issue that a history holds. */
export function messageTasks(repo, count) {
  return commitsOf(repo)
    .filter(({ body, isCode }) => isCode && body.length >= LEAST_BODY)
    .slice(0, count)
    .map(({ subject, body, base, files }) => ({ text: `${subject}\n\n${body}`.slice(0, 10_000), base, files }));
}

/** From a JSON list in the form of SWE-bench, those of the repository that has this folder's name. */
export function issueTasks(repo, file) {
  return JSON.parse(readFileSync(file, 'utf8'))
    .filter((issue) => basename(issue.repo) === basename(resolve(repo)))
    .map((issue) => ({
      text: issue.problem_statement,
      base: issue.base_commit,
      files: Array.from((issue.golden_patch ?? issue.patch).matchAll(/^--- a\/(.*)/gm), ([, path]) => path),
    }));
}
