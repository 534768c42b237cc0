// A stand-in for GitHub on this machine: the comments and commits of one pull request, and a runner for action.yml's steps.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { parse } from 'yaml';
import { projectRoot, temporaryFolder } from '../support/folders.js';
import { Repo } from '../support/repo.js';

const REPOSITORY = 'team/shop';
const ISSUES = `/repos/${REPOSITORY}/issues`;
const BOT = { login: 'github-actions[bot]', type: 'Bot' };
const TOKENS = { job: BOT, 'read-only': BOT, personal: { login: 'maintainer', type: 'User' } };

function answer({ comments, messages, writes, next }, { method, url, headers }, sent) {
  const token = headers.authorization?.replace('Bearer ', '');
  const user = TOKENS[token];
  const { pathname, searchParams } = new URL(url, 'http://127.0.0.1');
  if (!user) return [401, { message: 'Bad credentials' }];
  if (pathname === '/user') return user === BOT ? [403, {}] : [200, user];
  if (method === 'GET' && pathname === `${ISSUES}/7/comments`) {
    const [size, page] = [Math.min(100, searchParams.get('per_page') ?? 30), Number(searchParams.get('page') ?? 1)];
    const more = page * size < comments.length && {
      link: `<${next.host ?? `http://${headers.host}`}${pathname}?per_page=${size}&page=${page + 1}>; rel="next"`,
    };
    return [200, comments.slice((page - 1) * size, page * size), more];
  }
  if (pathname === `/repos/${REPOSITORY}/pulls/7/commits`)
    return [200, messages.map((message) => ({ commit: { message } }))];
  if (token === 'read-only') return [403, { message: 'Resource not accessible by integration' }];
  const { body } = JSON.parse(sent);
  writes.push(method);
  if (method === 'POST' && pathname === `${ISSUES}/7/comments`)
    return [201, comments[comments.push({ id: comments.length + 1, user, body }) - 1]];
  const comment = comments.find(({ id }) => pathname === `${ISSUES}/comments/${id}`);
  return method === 'PATCH' && comment ? [200, Object.assign(comment, { body })] : [404, {}];
}

export async function startGitHub() {
  const github = { comments: [], messages: [], writes: [], next: {} };
  const server = createServer(async (request, response) => {
    const [status, body, headers] = answer(github, request, await text(request));
    response.writeHead(status, { ...headers }).end(JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close());
  return { ...github, api: `http://127.0.0.1:${server.address().port}` };
}

/** Runs the action on a fresh clone of the repository's current branch: as a request to main, or for `event`. */
export async function runAction({ api }, repo, options = {}) {
  const { token = 'job', from = REPOSITORY, clone = [], head = repo.head(), ...given } = options;
  const action = parse(readFileSync(join(projectRoot, 'action.yml'), 'utf8'));
  const request = { number: 7, base: { ref: 'main' }, head: { sha: head, repo: { full_name: from } } };
  const { event = { pull_request: request } } = options;
  const temp = new Repo(temporaryFolder()).write({ event, summary: '', output: '' });
  temp.git('clone', '-q', ...clone, `file://${repo.root}`, 'checkout');
  const context = { 'github.token': token, 'github.action_path': projectRoot };
  const expand = (value) => value.replace(/\$\{\{ (\S+) \}\}/g, (_, name) => context[name]);
  for (const [name, input] of Object.entries(action.inputs))
    context[`inputs.${name}`] = given[name] ?? expand(input.default);
  const runner = {
    GITHUB_ACTION_PATH: projectRoot,
    GITHUB_API_URL: api,
    GITHUB_SERVER_URL: 'https://github.example',
    GITHUB_REPOSITORY: REPOSITORY,
    GITHUB_EVENT_PATH: temp.path('event'),
    GITHUB_STEP_SUMMARY: temp.path('summary'),
    GITHUB_OUTPUT: temp.path('output'),
  };
  let [status, log] = [0, ''];
  for (const step of action.runs.steps) {
    const own = Object.fromEntries(Object.entries(step.env ?? {}).map(([name, value]) => [name, expand(value)]));
    const child = spawn(step.shell, ['-eo', 'pipefail', '-c', step.run], {
      cwd: resolve(temp.path('checkout'), expand(step['working-directory'])),
      env: { ...process.env, ...runner, ...own },
    });
    const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
    [status, log] = [code, log + stdout + stderr];
    if (status !== 0) break;
  }
  return { status, log, summary: temp.read('summary'), output: temp.read('output') };
}
