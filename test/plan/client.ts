// A small HTTP client and its history, for tasks to be planned in.
import { Repo } from '../support/repo.js';

export const [RETRY, COOKIES, REGISTRY] = ['src/net/retry.js', 'src/net/cookies.js', 'src/registry.js'];
export const RETRY_TASK = 'retries ignore the timeout';

const FILES = {
  [RETRY]: `export function delayBefore(attempt) {
  return 100 * attempt;
}

export function retryRequest(request, maxRetries, timeoutMs) {
  if (maxRetries < 0) throw new Error('a negative budget makes no sense');
  return request.send({ timeoutMs, password: 'hunter2-in-the-source' });
}
`,
  [COOKIES]: 'export function parseCookieJar(header) {\n  return header.split(";");\n}\n',
  'src/ui/banner.js': 'export function drawBanner(colour) {\n  return colour;\n}\n',
  'src/ui/spinner.js': 'export function spin(frames) {\n  return frames;\n}\n',
  'src/größe.js': 'export function berechneGröße(länge) {\n  return länge;\n}\n',
  'tools/report.py': 'def summarise(rows):\n    return rows[0]\n',
  [REGISTRY]: 'export const all = [];\n',
  'test/retry.test.js': "test('retries stop at the timeout', () => retryRequest());\n",
  'test/spinner.test.js': "test('it turns', () => spin());\n",
  'docs/networking.md': '# Networking\n',
  'CHANGELOG.md': '# Changes\n',
};

export function client(repo = Repo.create()) {
  repo.commit('Start', FILES);
  for (const what of ['jitter', 'a backoff cap', 'idempotent methods', 'Retry-After', 'resets'])
    repo.commit(`Retry with ${what}`, [RETRY, 'test/retry.test.js', 'docs/networking.md', 'CHANGELOG.md']);
  for (let round = 0; round < 8; round++) repo.commit(`Polish the banner, round ${round}`, ['src/ui/banner.js']);
  return repo;
}

export function addCommand(repo, name) {
  const files = { [`src/commands/${name}.js`]: `export const ${name} = () => '${name}';\n` };
  return repo.edit(REGISTRY).commit(`Add the ${name} command`, files);
}

export function revert(repo, commit, reason) {
  repo.git('revert', '--no-edit', commit);
  const [subject, formula] = repo.git('log', '-1', '--format=%B').split('\n\n');
  repo.git('commit', '--amend', '-m', subject, '-m', formula, '-m', reason);
  return repo.head();
}
