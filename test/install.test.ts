// The real npm installs a small package that is prepared as ours is, from a registry that this file serves.
import { execFile, execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { beforeAll, expect, test } from 'vitest';
import { parse } from 'yaml';
import { projectRoot, temporaryFolder } from './support/folders.js';
import { Repo } from './support/repo.js';

const read = (name) => readFileSync(join(projectRoot, name), 'utf8');
const PROGRAM = `#!/usr/bin/env node\nconsole.log(require('runtime'));`;
const MANIFEST = { name: 'workspace-miner', bin: 'dist/cli.js', dependencies: { runtime: '1' } };
const served = new Map();
let [registry, source] = [];

/** With none of the settings that `npm test` hands down, and with npm 12's refusal of URLs on any npm that knows it. */
async function shell(script, cwd, variables = {}) {
  const inherited = Object.entries(process.env).filter(([name]) => !/^npm_|_proxy$/i.test(name));
  const settings = { registry, allow_git: 'none', allow_remote: 'none', audit: 'false', update_notifier: 'false' };
  const own = Object.entries(settings).map(([name, value]) => [`npm_config_${name}`, value]);
  const env = { ...Object.fromEntries([...inherited, ...own]), HOME: temporaryFolder(), ...variables };
  return (await promisify(execFile)('bash', ['-ec', script], { cwd, env })).stdout;
}

function publish(manifest, files) {
  const [{ name }, version] = [manifest, '1.0.0'];
  const { root } = new Repo(temporaryFolder()).write({ 'package/package.json': { ...manifest, version }, ...files });
  served.set(`/${name}.tgz`, execFileSync('tar', ['-cz', 'package'], { cwd: root }));
  const release = { ...manifest, version, dist: { tarball: `${registry}/${name}.tgz` } };
  served.set(`/${name}`, JSON.stringify({ name, 'dist-tags': { latest: version }, versions: { [version]: release } }));
}

beforeAll(async () => {
  const server = createServer(({ url }, response) =>
    response.writeHead(served.has(url) ? 200 : 404).end(served.get(url)),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  registry = `http://127.0.0.1:${server.address().port}`;
  publish({ name: 'runtime' }, { 'package/index.js': `module.exports = 'It runs.';` });
  publish({ name: 'tool' }, { 'package/index.js': `module.exports = ${JSON.stringify(PROGRAM)};` });
  publish(MANIFEST, { 'package/dist/cli.js': PROGRAM });
  const scripts = { prepare: JSON.parse(read('package.json')).scripts.prepare, build: 'node build.js' };
  source = Repo.create().write({
    'package.json': { ...MANIFEST, version: '1.0.0', files: ['dist'], scripts, devDependencies: { tool: '1' } },
    'scripts/prepare.mjs': read('scripts/prepare.mjs'),
    'build.js': `const fs = require('node:fs');
      fs.mkdirSync('dist', { recursive: true });
      fs.writeFileSync('dist/cli.js', require('tool'));`,
  });
  await shell('npm install --package-lock-only --ignore-scripts --omit-lockfile-registry-resolved', source.root);
  source.commit('Start');
  return () => server.close();
});

const gitUrl = () => `git+${pathToFileURL(source.root)}`;

test.each([
  ['globally', ''],
  ['as pre-commit does', '--install-links'],
])('it installs from a git URL %s', async (_, flag) => {
  const script = `npm install --global --prefix . --allow-git=root ${flag} ${gitUrl()}; bin/workspace-miner`;
  expect(await shell(script, temporaryFolder())).toMatch(/It runs.\n$/);
});

test('a link that someone made to their own clone stays one', async () => {
  const script = `git clone -q ${source.root} clone; cd clone
    npm install --global --prefix .. .; npm run prepare; readlink ../lib/node_modules/workspace-miner`;
  const folder = temporaryFolder();
  expect(await shell(script, folder, { npm_config_prefix: folder })).toMatch(/clone\n$/);
});

test("GitHub's job installs it from a git URL, and GitLab's from a tarball's", async () => {
  const { steps } = parse(read('examples/ci/github/workspace-regenerate.yml')).jobs.regenerate;
  const folder = temporaryFolder();
  const github = `${steps.find(({ run }) => run).run}\n"$(cat "$GITHUB_PATH")/workspace-miner"`;
  const runner = { RUNNER_TEMP: folder, GITHUB_PATH: join(folder, 'path'), WORKSPACE_MINER_PACKAGE: gitUrl() };
  expect(await shell(github, folder, runner)).toMatch(/It runs.\n$/);

  const gitlab = [
    ...parse(read('examples/ci/gitlab/workspace-miner.yml'))['.workspace-miner'].before_script,
    'workspace-miner',
  ];
  // Under the registry's own host name, npm would allow the address anyway.
  const tarball = `${registry.replace('127.0.0.1', 'localhost')}/workspace-miner.tgz`;
  expect(await shell(gitlab.join('\n'), folder, { TMPDIR: folder, WORKSPACE_MINER_PACKAGE: tarball })).toMatch(
    /It runs.\n$/,
  );
});
