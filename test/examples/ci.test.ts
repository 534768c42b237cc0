// Runs the shell steps of the shipped CI files against a local bare remote. Only the hosts' APIs are stood in for.
import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync, readdirSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { cliPath } from '../support/cli.js';
import { projectRoot, temporaryFolder } from '../support/folders.js';
import { Repo } from '../support/repo.js';
import { CHECKOUT, HARMLESS, shopHistory, WEBHOOK } from '../support/shop.js';

const EXAMPLES = join(projectRoot, 'examples/ci');
const ARTIFACT = '.agents/workspace.json';
const BRANCH = 'workspace-miner/update';
const example = (name) => parse(readFileSync(join(EXAMPLES, name), 'utf8'));

// Each keeps the open request as the file $REQUEST, with its body as the content. A job token reads files under $API.
const PROGRAMS = {
  'workspace-miner': `exec "${process.execPath}" "${cliPath}" "$@"`,
  gh: `case "$2" in
    list) [ ! -e "$REQUEST" ] || echo 7 ;;
    create) [ ! -e "$REQUEST" ] && cp "\${@: -1}" "$REQUEST" ;;
    edit) rm "$REQUEST" && cp "\${@: -1}" "$REQUEST" ;;
    close) rm "$REQUEST" ;;
  esac`,
  curl: `[[ "$*" =~ description@([^ ]+) ]]; body=\${BASH_REMATCH[1]}
  case "$*" in
    *JOB-TOKEN*) cat "$API/\${*: -1}" ;;
    *state=opened*) [ -e "$REQUEST" ] && echo '[{"iid":7,"project_id":1,"source_project_id":1}]' || echo '[]' ;;
    */7*state_event=close*) rm "$REQUEST" ;;
    */7*) rm "$REQUEST" && cp "$body" "$REQUEST" ;;
    *) [ ! -e "$REQUEST" ] && cp "$body" "$REQUEST" ;;
  esac`,
};

/** A shop pushed to a bare remote, and a way to run scripts in fresh clones of it. */
function hostedShop() {
  const shop = shopHistory();
  const host = new Repo(temporaryFolder());
  for (const [name, script] of Object.entries(PROGRAMS)) {
    chmodSync(host.write({ [`bin/${name}`]: `#!/usr/bin/env bash\n${script}\n` }).path(`bin/${name}`), 0o755);
  }
  host.git('clone', '-q', '--bare', shop.root, 'shop.git');
  shop.git('remote', 'add', 'origin', host.path('shop.git'));
  const hostEnv = {
    PATH: host.path('bin') + delimiter + process.env.PATH,
    REQUEST: host.path('request'),
    API: host.root,
  };
  return {
    shop,
    host,
    tip: () => shop.git('ls-remote', 'origin', BRANCH).split('\t')[0],
    runner(branch = 'main', project = 'shop') {
      const temp = new Repo(temporaryFolder());
      temp.git('clone', '-q', '-b', branch, host.path(`${project}.git`), 'checkout');
      const run = (script, variables) => {
        const env = { ...process.env, ...hostEnv, TMPDIR: temp.root, ...variables };
        const result = spawnSync('bash', ['-eo', 'pipefail', '-c', script], {
          cwd: temp.path('checkout'),
          env,
          encoding: 'utf8',
        });
        if (result.status !== 0) throw new Error(`exit ${result.status}: ${result.stdout}${result.stderr}`);
      };
      return { temp, run };
    },
  };
}

/** Runs the steps that have an id, with as much of the expression language as they use. */
function runWorkflow(name, job, { temp, run }) {
  const workflow = example(`github/${name}.yml`);
  const runner = { RUNNER_TEMP: temp.root, GITHUB_OUTPUT: temp.path('output') };
  const output = (key) => new RegExp(`^${key}=(.*)`, 'm').exec(temp.read('output'))[1];
  const expand = (text) => text.replace(/\$\{\{ steps\.\w+\.outputs\.(\w+) \}\}/, (_, key) => output(key));
  for (const step of workflow.jobs[job].steps.filter(({ id }) => id)) {
    const [, key, wanted] = step.if ? /^steps\.\w+\.outputs\.(\w+) == '(\w+)'$/.exec(step.if) : [];
    if (key && output(key) !== wanted) continue;
    const own = Object.entries(step.env ?? {}).map(([variable, value]) => [variable, expand(value)]);
    run(step.run, { ...runner, ...workflow.env, ...Object.fromEntries(own) });
  }
}

/** The server's own address leads nowhere, so a job must reach a project as the runner did. */
function runPipeline(job, { run }, host, given = {}) {
  const { script, variables } = example('gitlab/workspace-miner.yml')[job];
  const server = { CI_SERVER_URL: host.path('server'), CI_API_V4_URL: 'api', WORKSPACE_MINER_TOKEN: 'x' };
  const project = { CI_PROJECT_URL: host.path('shop'), CI_PROJECT_PATH: 'shop', CI_PROJECT_ID: '1' };
  const branches = { CI_COMMIT_BRANCH: 'main', CI_DEFAULT_BRANCH: 'main' };
  run(script.join('\n'), { ...variables, ...server, ...project, ...branches, ...given });
}

describe.each([
  ['GitHub', (job, runner) => runWorkflow(`workspace-${job}`, job, runner)],
  ['GitLab', (job, runner, host) => runPipeline(`workspace-${job}`, runner, host)],
])('%s', { timeout: 120_000 }, (_, runJob) => {
  test('a change is pushed once, and the next run pushes nothing', () => {
    const { shop, host, tip, runner } = hostedShop();
    const regenerate = () => {
      runJob('regenerate', runner(), host);
      return tip();
    };
    const first = regenerate();
    shop.git('fetch', '-q');
    expect(shop.git('diff', '--name-only', 'main', first)).toBe(ARTIFACT);
    expect(host.read('request')).toContain(CHECKOUT);
    expect(regenerate()).toBe(first);

    shop.commit('List more', [HARMLESS]);
    shop.git('push', '-q', 'origin', 'main');
    const second = regenerate();
    shop.git('fetch', '-q');
    expect(shop.git('rev-parse', `${second}^`)).toBe(shop.head());

    shop.commit('Add a note', { [ARTIFACT]: { manual: { note: 'mine' } } });
    shop.git('push', '-q', 'origin', 'main');
    const third = regenerate();
    shop.git('fetch', '-q');
    expect(JSON.parse(shop.git('show', `${third}:${ARTIFACT}`)).manual).toEqual({ note: 'mine' });

    shop.git('merge', '-q', '--no-ff', '--no-edit', third);
    shop.git('push', '-q', 'origin', 'main', `:${BRANCH}`);
    expect([regenerate(), host.exists('request')]).toEqual(['', false]);
  });

  test("a person's commits on the branch are not overwritten", () => {
    const { shop, host, tip, runner } = hostedShop();
    const mine = shop.commit('Add a note', { [ARTIFACT]: { manual: { note: 'mine' } } });
    shop.git('push', '-q', 'origin', `main:${BRANCH}`);
    expect(() => runJob('regenerate', runner(), host)).toThrow("has someone's commits");
    expect(tip()).toBe(mine);
  });
});

test.each(['with', 'without'])("GitLab's check reports an omitted partner until it is added, %s an artifact", (how) => {
  const { shop, host, runner } = hostedShop();
  if (how === 'with') shop.cli(['generate']);
  shop.commit('Start checking');
  shop.git('push', '-q', 'origin', 'main');
  const jobAfterEditing = (file) => {
    shop.commit('Change payments', [file]);
    shop.git('push', '-q', 'origin', 'main:topic');
    return runner('topic');
  };
  const { codequality } = example('gitlab/workspace-miner.yml')['workspace-check'].artifacts.reports;
  const filesIn = ({ temp }) => JSON.parse(temp.read(`checkout/${codequality}`)).map(({ location }) => location.path);
  const [half, whole] = [jobAfterEditing(CHECKOUT), jobAfterEditing(WEBHOOK)];
  expect(() => runPipeline('workspace-check', half, host)).toThrow(new RegExp(`^exit 1: .*${WEBHOOK}`, 's'));
  runPipeline('workspace-check', whole, host);
  expect([half, whole].map(filesIn)).toEqual([[CHECKOUT], []]);
});

describe("GitLab's check finds the target", () => {
  const intoShop = (host) => ({
    CI_MERGE_REQUEST_PROJECT_URL: host.path('server/shop'),
    CI_MERGE_REQUEST_TARGET_BRANCH_NAME: 'main',
  });

  /** Someone else's denied commit is on the target, but neither on `stale` nor on a fork's main. */
  function requestAfterOthers() {
    const { shop, host, runner } = hostedShop();
    shop.git('push', '-q', 'origin', 'main:stale');
    host.git('clone', '-q', '--bare', 'shop.git', 'fork.git');
    const start = shop.commit('Change the checkout', [CHECKOUT]);
    shop.git('push', '-q', 'origin', 'main');
    shop.commit('List more', [HARMLESS]);
    for (const project of ['shop', 'fork']) shop.git('push', '-q', host.path(`${project}.git`), 'main:topic');
    const check = (project, variables) => () =>
      runPipeline('workspace-check', runner('topic', project), host, { CI_PROJECT_PATH: project, ...variables });
    return { host, start, check };
  }

  test("of a fork's request, or where it may not be read, the commit that the request left it at", () => {
    const { host, start, check } = requestAfterOthers();
    expect(check('fork', intoShop(host))).not.toThrow();
    const hidden = { ...intoShop(host), CI_MERGE_REQUEST_PROJECT_URL: host.path('server/private') };
    expect(check('fork', { ...hidden, CI_MERGE_REQUEST_DIFF_BASE_SHA: start })).not.toThrow();
    expect(check('fork', hidden)).toThrow('allowlist');
  });

  test("of a branch's open request, and with none, the project that a fork came from", () => {
    const { host, check } = requestAfterOthers();
    expect(check('fork', { CI_OPEN_MERGE_REQUESTS: 'shop!7,shop!3' })).not.toThrow();
    host.write({ 'api/projects/shop/merge_requests/7': { target_branch: 'stale' } });
    expect(check('shop', { CI_OPEN_MERGE_REQUESTS: 'shop!7,shop!3' })).toThrow(/^exit 1: Comparing with stale .*DENY/s);
    host.write({ 'api/projects/1': { forked_from_project: { path_with_namespace: 'shop' } } });
    expect(check('fork')).not.toThrow();
  });
});

test("GitLab's target branch gets a report to compare with", () => {
  const { host, runner } = hostedShop();
  const { 'workspace-check': check, 'workspace-baseline': baseline } = example('gitlab/workspace-miner.yml');
  const job = runner();
  runPipeline('workspace-baseline', job, host);
  expect(baseline.artifacts.reports).toEqual(check.artifacts.reports);
  expect(JSON.parse(job.temp.read(`checkout/${baseline.artifacts.reports.codequality}`))).toEqual([]);
});

test('the workflows pass actionlint', ({ skip }) => {
  skip(spawnSync('actionlint', ['-version']).error !== undefined, 'actionlint is not on the PATH');
  const repo = Repo.create();
  cpSync(join(EXAMPLES, 'github'), repo.path('.github/workflows'), { recursive: true });
  // As a local action, ours has its metadata and the inputs that it is given checked too.
  const check = '.github/workflows/workspace-check.yml';
  const local = repo.read(check).replace(/uses: OWNER.*/, 'uses: ./\n        with:\n          fail-on: warn');
  repo.write({ '.github/workflows/local.yml': local, 'action.yml': readFileSync(join(projectRoot, 'action.yml')) });
  expect(spawnSync('actionlint', { cwd: repo.root, encoding: 'utf8' })).toMatchObject({ stdout: '', status: 0 });
});

test('each example has one place to edit, and none runs a name from the registry', () => {
  const files = readdirSync(EXAMPLES, { recursive: true }).filter((name) => /\.ya?ml$/.test(name));
  expect(files).toHaveLength(5);
  for (const name of files) {
    expect(readFileSync(join(EXAMPLES, name), 'utf8').match(/# EDIT:/g), name).toHaveLength(1);
    expect(JSON.stringify(example(name)), name).not.toMatch(/npx|npm (?:exec|install)[^\\]* workspace-miner/);
  }
});
