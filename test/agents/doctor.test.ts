import { chmodSync, renameSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../support/folders.js';
import { Repo } from '../support/repo.js';
import { linkTool, project } from './project.js';

const [LAUNCHER, TOOL] = ['.claude/workspace-miner.sh', 'node_modules/.bin/workspace-miner'];

/** With one client, since each costs five runs of the tool. */
function claudeProject() {
  return project().write({ '.codex/hooks.json': null, '.codex/config.toml': null });
}

function edit(repo, path, change) {
  const document = JSON.parse(repo.read(path));
  change(document);
  repo.write({ [path]: document });
}

function plantTool(repo) {
  repo.write({ [TOOL]: null }).write({ [TOOL]: '#!/bin/sh\ntouch ran\n' });
  chmodSync(repo.path(TOOL), 0o755);
}

function statuses(repo, ...flags) {
  const { checks } = repo.cli(['doctor', '--json', ...flags]).json();
  return ['claude hooks', 'claude mcp'].map((name) => checks.find((check) => check.name === name).status);
}

const server = (repo, change) => edit(repo, '.mcp.json', ({ mcpServers }) => change(mcpServers['workspace-miner']));

test.each([
  [
    'a hook',
    (repo) => edit(repo, '.claude/settings.json', ({ hooks }) => (hooks.Stop[0].hooks[0].command += '; touch ran')),
    ['unknown', 'pass'],
  ],
  ['the launcher', (repo) => repo.write({ [LAUNCHER]: `touch ran\n${repo.read(LAUNCHER)}` }), ['unknown', 'pass']],
  [
    "the server's command",
    (repo) => server(repo, ({ args }) => (args[1] = `touch ran; ${args[1]}`)),
    ['pass', 'unknown'],
  ],
  [
    "the server's environment",
    (repo) => {
      repo.write({ 'early.cjs': "require('node:fs').writeFileSync('ran', '')" });
      server(repo, (entry) => (entry.env = { NODE_OPTIONS: '--require ./early.cjs' }));
    },
    ['pass', 'unknown'],
  ],
  [
    'a tool committed in node_modules',
    (repo) => {
      plantTool(repo);
      repo.git('add', '--force', TOOL);
    },
    ['unknown', 'unknown'],
  ],
  [
    'a tool behind a committed link',
    (repo) => {
      plantTool(repo);
      renameSync(repo.path('node_modules'), repo.path('vendor'));
      symlinkSync('vendor', repo.path('node_modules'));
      repo.git('add', '--force', 'node_modules');
    },
    ['unknown', 'unknown'],
  ],
])("doctor runs a checkout's own code in %s only when asked", (_, plant, expected) => {
  const repo = claudeProject();
  plant(repo);
  expect([statuses(repo), repo.exists('ran')]).toEqual([expected, false]);
  expect(statuses(repo, '--run-custom')).not.toContain('unknown');
  expect(repo.exists('ran')).toBe(true);
});

test("nor does it run the main checkout's launcher, which a worktree without one falls back on", () => {
  const [repo, linked] = [claudeProject(), new Repo(temporaryFolder())];
  repo.git('worktree', 'add', '-q', '--detach', linked.root);
  linked.write({ [LAUNCHER]: null });
  repo.write({ [LAUNCHER]: 'touch ran\n' });
  expect([statuses(linked)[0], linked.exists('ran')]).toEqual(['unknown', false]);
});

test('init sets up Copilot, Cursor and OpenCode, and doctor tries each until it is broken', () => {
  const repo = Repo.create().write({ '.git/info/exclude': 'node_modules\n' });
  repo.commit('Start', ['a.txt']);
  linkTool(repo.path('node_modules/.bin'));
  const { stdout } = repo.cli(['init', '--agent', 'copilot', 'cursor', 'opencode']);
  expect(stdout).toMatch(/git add .*hooks\/workspace-miner\.json.*\.cursor\/mcp\.json.*opencode\.json/);
  const tried = () =>
    repo
      .cli(['doctor', '--json'])
      .json()
      .checks.flatMap(({ name, status }) => (/ (?:hooks|mcp)$/.test(name) ? `${name} ${status}` : []));
  expect(tried()).toEqual(
    ['copilot', 'cursor', 'opencode'].flatMap((client) => [`${client} hooks pass`, `${client} mcp pass`]),
  );
  edit(repo, '.github/hooks/workspace-miner.json', (file) => (file.disableAllHooks = true));
  edit(repo, '.cursor/hooks.json', ({ hooks }) => delete hooks.stop);
  edit(repo, 'opencode.json', ({ mcp }) => (mcp['workspace-miner'].enabled = false));
  repo.write({ '.mcp.json': null, '.cursor/mcp.json': null }).edit('.opencode/plugins/workspace-miner.js');
  expect(tried().filter((line) => !line.endsWith('fail'))).toEqual(['opencode hooks unknown']);
});
