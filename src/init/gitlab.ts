// Fits the GitLab jobs into a project's own pipeline.
import { readConfig } from '../agents/install/config-file.js';
import { indentAt, newlineOf } from '../workspace/json-spans.js';
import { type Step, withYamlKey, yaml } from './plan.js';

export const GITLAB_JOBS = '.gitlab/workspace-miner.yml';
const MAIN = '.gitlab-ci.yml';
const ENTRY = `- local: ${GITLAB_JOBS}`;

/** The check only joins pipelines that other jobs start. Having no rules, this one runs wherever later tests will. */
const FIRST_JOB = [
  '# GitLab starts no pipeline for workspace-check alone. Delete this job once you have one of your own.',
  'start-pipeline:',
  '  variables:',
  '    GIT_STRATEGY: none',
  '  script: echo Started',
];

/** A job in a stage that the project lacks would make its whole pipeline invalid. */
export function inOwnStage(root: string, jobs: string): string {
  const stages = yaml()
    .parseDocument(readConfig(root, MAIN) ?? '')
    .get('stages');
  const names: unknown[] = yaml().isSeq(stages) ? stages.toJSON() : [];
  const own = names.find((name) => typeof name === 'string' && name !== '.pre' && name !== '.post');
  if (own === undefined || names.includes('test')) return jobs;
  return jobs.replaceAll('  stage: test', () => `  stage: ${JSON.stringify(own)}`);
}

function withInclude(text: string): string | undefined {
  if (text.includes(GITLAB_JOBS)) return text;
  const list = yaml().parseDocument(text).get('include', true);
  if (list === undefined) return withYamlKey(text, ['include:', `  ${ENTRY}`]);
  if (!yaml().isSeq(list) || list.flow || !list.range) return undefined;
  const [at] = list.range;
  return text.slice(0, at) + ENTRY + newlineOf(text) + indentAt(text, at) + text.slice(at);
}

function holdsOnlyOurs(text: string): boolean {
  return JSON.stringify(yaml().parseDocument(text).contents) === JSON.stringify({ include: [{ local: GITLAB_JOBS }] });
}

export function includeStep(root: string): Step {
  const before = readConfig(root, MAIN);
  const included = withInclude(before ?? '');
  if (included === undefined) {
    const todo = `Add "${ENTRY}" under "include" in ${MAIN}.`;
    return { path: MAIN, before, after: before, purpose: 'its "include" is not a plain list', todo };
  }
  const after = (holdsOnlyOurs(included) && withYamlKey(included, FIRST_JOB)) || included;
  const todo = `If Auto DevOps runs your tests, add "- template: Auto-DevOps.gitlab-ci.yml" under "include" in ${MAIN}: that file turns it off.`;
  return { path: MAIN, before, after, purpose: 'includes the jobs', ...(before === undefined && { todo }) };
}
