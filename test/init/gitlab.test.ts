// Which pipelines GitLab would start after `init`, by the rules that its manual gives.
import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { Repo } from '../support/repo.js';

const MAIN = '.gitlab-ci.yml';
const IN_REQUESTS = [{ if: '$CI_PIPELINE_SOURCE == "merge_request_event"' }];
const PUSH = { CI_PIPELINE_SOURCE: 'push', CI_DEFAULT_BRANCH: 'main', CI_COMMIT_REF_PROTECTED: 'false' };
const EVENTS = {
  request: { ...PUSH, CI_PIPELINE_SOURCE: 'merge_request_event', CI_OPEN_MERGE_REQUESTS: 'shop!7' },
  branch: { ...PUSH, CI_COMMIT_BRANCH: 'topic' },
  proposedBranch: { ...PUSH, CI_COMMIT_BRANCH: 'topic', CI_OPEN_MERGE_REQUESTS: 'shop!7' },
  main: { ...PUSH, CI_COMMIT_BRANCH: 'main' },
  release: { ...PUSH, CI_COMMIT_BRANCH: 'v1', CI_COMMIT_REF_PROTECTED: 'true' },
};

function configAfterInit(own) {
  const repo = Repo.create();
  repo.commit('Start', own ? { [MAIN]: stringify(own) } : ['a.txt']);
  expect(repo.cli(['init', '--ci', 'gitlab']).status).toBe(0);
  const main = parse(repo.read(MAIN));
  return { ...parse(repo.read(main.include[0].local)), ...main };
}

/** Its conditions read as JavaScript does. */
function allows(rules, variables) {
  const holds = (condition) => new Function('env', `return ${condition.replaceAll('$', 'env.')}`)(variables);
  const rule = rules.find((one) => holds(one.if));
  return rule !== undefined && rule.when !== 'never';
}

/** A job without rules stays out of a request's pipeline unless a workflow lets it in, and `.post` alone starts none. */
function jobsOn(event, { workflow, ...config }) {
  if (workflow && !allows(workflow.rules, EVENTS[event])) return [];
  const jobs = Object.entries(config).filter(
    ([, { script, rules }]) => script && (rules ? allows(rules, EVENTS[event]) : workflow || event !== 'request'),
  );
  return jobs.every(([, { stage }]) => stage === '.post') ? [] : jobs.map(([name]) => name);
}

test.each([
  ['in branch pipelines', { tests: { script: 'test' } }, ['branch', 'proposedBranch']],
  ['in request pipelines', { tests: { script: 'test', rules: IN_REQUESTS } }, ['request']],
  ['under a workflow', { workflow: { rules: IN_REQUESTS }, tests: { script: 'test' } }, ['request']],
])('with tests %s, the check runs beside them and never alone', (_, own, tested) => {
  const config = configAfterInit(own);
  for (const event of ['request', 'branch', 'proposedBranch'])
    expect(jobsOn(event, config), event).toEqual(tested.includes(event) ? ['workspace-check', 'tests'] : []);
});

test.each([[undefined], [{ include: [{ local: '.gitlab/workspace-miner.yml' }] }]])(
  'a project without jobs is checked too, in the pipeline that later tests will join: %j',
  (own) => {
    const config = { ...configAfterInit(own), tests: { script: 'test' } };
    expect(jobsOn('branch', config)).toEqual(['workspace-check', 'start-pipeline', 'tests']);
    expect(jobsOn('request', config)).toEqual([]);
  },
);

test('a target branch gets the baseline, even where nothing else runs', () => {
  const config = configAfterInit({ tests: { script: 'test', rules: IN_REQUESTS } });
  for (const event of ['main', 'release']) expect(jobsOn(event, config)).toEqual(['workspace-baseline']);
});

test('no job names a stage that the project lacks', () => {
  const config = configAfterInit({ stages: ['.pre', 'qa', 'ship'], tests: { script: 'test', stage: 'qa' } });
  expect(new Set(Object.values(config).flatMap(({ stage }) => stage ?? []))).toEqual(new Set(['qa', '.post']));
});
