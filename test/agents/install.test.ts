import { execFileSync } from 'node:child_process';
import { lstatSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import fc from 'fast-check';
import { parse as parseJsonc } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { describe, expect, test } from 'vitest';
import { CLIENTS } from '../../src/agents/clients/index.js';
import { hooksConfig } from '../../src/agents/install/hooks-config.js';
import { cli } from '../support/cli.js';
import { projectRoot, temporaryFolder } from '../support/folders.js';
import { Repo } from '../support/repo.js';
import { Agent, FRAGILE, install, linkTool, PARTNER, project } from './project.js';

const OWNER = {
  '.codex/hooks.json': 'codex',
  '.codex/config.toml': 'codex',
  '.claude/settings.json': 'claude',
  '.claude/settings.local.json': 'claude',
  '.mcp.json': 'claude',
  '.gemini/settings.json': 'gemini',
  '.github/hooks/workspace-miner.json': 'copilot',
  '.cursor/hooks.json': 'cursor',
  '.cursor/mcp.json': 'cursor',
  'opencode.json': 'opencode',
};
const THEIRS = '{ "type": "command", "command": "make lint" }';

test.each(['codex', 'claude', 'gemini'])('%s: dry run, install, again, and remove, from a nested folder', (client) => {
  const repo = Repo.create({ prefix: 'with space ' }).edit('src/main.c');
  const run = (...flags) => cli(repo.path('src'), ['install', client, ...flags]);
  const files = Object.keys(OWNER).filter((file) => OWNER[file] === client);
  expect(run('--dry-run').stdout).toMatch(/Would create[\s\S]*SessionStart/);
  expect(readdirSync(repo.root).sort()).toEqual(['.git', 'src']);
  expect(run()).toMatchObject({ status: 0, stderr: expect.stringContaining('generate') });
  const written = files.map((file) => repo.read(file));
  for (const text of written) {
    expect(text).not.toMatch(/[\s"'=]\/\w|npx|\$\{/);
    expect(text).not.toContain(projectRoot);
  }
  expect(run().stdout).toContain('Nothing to change');
  expect(run('--remove', '--dry-run').stdout).toContain('Would delete');
  expect(files.map((file) => repo.read(file))).toEqual(written);
  expect(run('--remove').status).toBe(0);
  expect(readdirSync(repo.root).sort()).toEqual(['.git', 'src']);
});

test.each([
  [
    '.claude/settings.json',
    `// ours\n{\n  "model": "x", // why\n  "hooks": { "Stop": [{ "hooks": [${THEIRS}] }] } // end\n}\n`,
  ],
  ['.claude/settings.json', `\ufeff{\r\n\t"hooks": {\r\n\t\t"Stop": [\r\n\t\t\t/* none */\r\n\t\t],\r\n\t},\r\n}`],
  ['.claude/settings.json', '{"hooks":{"PreToolUse":[]}}'],
  ['.codex/hooks.json', '{}\n'],
  ['.codex/hooks.json', ''],
  ['.claude/settings.local.json', '{ "permissions": { "allow": ["other"] } }\n'],
  ['.gemini/settings.json', '{\n  // mine\n  "mcpServers": { "other": { "command": "x" } }\n}\n'],
  ['.mcp.json', '{\n    "mcpServers": {\n        "other": { "command": "x" }\n    }\n}\n'],
  ['.github/hooks/workspace-miner.json', `{ "version": 1, "hooks": { "Stop": [${THEIRS}] } }`],
  ['.cursor/hooks.json', '{\n  "version": 1,\n  "hooks": { "stop": [{ "command": "make lint" }] }\n}\n'],
  ['.cursor/hooks.json', '{ "hooks": { "afterFileEdit": [{ "command": "make lint" }] } }'],
  ['.cursor/mcp.json', '{ "mcpServers": { "other": { "command": "x" } } }'],
  ['opencode.json', '{\n  // mine\n  "mcp": { "other": { "type": "local", "command": ["x"] } }\n}\n'],
  ['.codex/config.toml', '# top\nmodel = "x"\n\n[mcp_servers.other] # theirs\ncommand = "x"\n'],
  ['.codex/config.toml', '\ufeffmodel = "x"\r\n# no final newline'],
])('%s %j is merged into, and comes back byte for byte', async (path, original) => {
  const repo = Repo.create().write({ [path]: original });
  const parse = (text) => (path.endsWith('.toml') ? parseToml : parseJsonc)(text.replace('\ufeff', ''));
  await install(repo, OWNER[path]);
  const merged = repo.read(path);
  expect(JSON.stringify(parse(merged))).toContain('workspace-miner');
  for (const kept of original.match(/(?:\/\/|#) [\w ]+|\/\*.*\*\/|make lint|other|^\ufeff/g) ?? [])
    expect(merged).toContain(kept);
  if (original.includes('\r\n')) expect(merged).not.toMatch(/[^\r]\n/);
  await install(repo, OWNER[path]);
  expect(repo.read(path)).toBe(merged);
  await install(repo, OWNER[path], true);
  expect(repo.read(path)).toBe(original);
});

test('with no record of the original, removal undoes installation on any layout', () => {
  const file = hooksConfig(CLIENTS.claude);
  const tokens = `{ "a" : [1] , "hooks" : { "Stop" : [ {"hooks":[]} ? ] ? } ? }`.split(' ');
  const gap = fc.constantFrom('', ' ', '\n', '\n\t', ' // a, }\n', ' /* ] */ ');
  const layouts = fc.array(fc.tuple(gap, fc.boolean()), { minLength: tokens.length, maxLength: tokens.length });
  fc.assert(
    fc.property(layouts, (gaps) => {
      const text = tokens.map((token, at) => gaps[at][0] + (token === '?' ? ','.repeat(+gaps[at][1]) : token)).join('');
      expect(parseJsonc(file.add(text)).hooks.Stop).toHaveLength(2);
      expect(file.remove(file.add(text))).toBe(text);
    }),
    { seed: 5, numRuns: 100 },
  );
});

test('what people added after the installation survives removal', async () => {
  const repo = Repo.create().write({ '.codex/hooks.json': '{}' });
  await install(repo, 'codex');
  const document = JSON.parse(repo.read('.codex/hooks.json'));
  document.hooks.Stop[0].hooks.push(JSON.parse(THEIRS));
  const more = '[mcp_servers.workspace-miner.env]\nA = "1"\n\n# theirs\n[tui]\nx = 1\n';
  repo.write({ '.codex/hooks.json': document, '.codex/config.toml': repo.read('.codex/config.toml') + more });
  await install(repo, 'codex', true);
  expect(JSON.parse(repo.read('.codex/hooks.json'))).toEqual({ hooks: { Stop: [{ hooks: [JSON.parse(THEIRS)] }] } });
  expect(repo.read('.codex/config.toml').trim()).toBe('# theirs\n[tui]\nx = 1');
});

test.each([
  ['copilot', ['.github/hooks/workspace-miner.json', '.mcp.json']],
  ['cursor', ['.cursor/hooks.json', '.cursor/mcp.json']],
  ['opencode', ['.opencode/plugins/workspace-miner.js', 'opencode.json']],
])('%s gets %j, and removal leaves nothing', async (client, files) => {
  const repo = Repo.create();
  await install(repo, client);
  expect(repo.git('ls-files', '--others').split('\n')).toEqual(files);
  for (const file of files) expect(repo.read(file)).not.toContain(repo.root);
  await install(repo, client, true);
  expect(readdirSync(repo.root)).toEqual(['.git']);
});

test('the server that Claude Code and Copilot share goes with the last of them', async () => {
  const repo = Repo.create();
  for (const client of ['claude', 'copilot']) await install(repo, client);
  await install(repo, 'claude', true);
  expect(repo.read('.mcp.json')).toContain('workspace-miner');
  await install(repo, 'copilot', true);
  expect(readdirSync(repo.root)).toEqual(['.git']);
});

test('a plugin that a person edited is kept and named', async () => {
  const [repo, plugin] = [Repo.create(), '.opencode/plugins/workspace-miner.js'];
  await install(repo, 'opencode');
  const text = `${repo.read(plugin)}// Mine.\n`;
  await install(repo.write({ [plugin]: text }), 'opencode');
  expect(repo.cli(['install', 'opencode', '--remove']).stderr).toContain(`Left as you wrote it: ${plugin}`);
  expect(repo.read(plugin)).toBe(text);
});

test('a command that a person edited is kept and named, by installation and by removal', () => {
  const repo = project();
  const document = JSON.parse(repo.read('.claude/settings.json'));
  document.hooks.Stop[0].hooks[0].command += ' && npm run lint';
  repo.write({ '.claude/settings.json': document });
  for (const flags of [[], ['--remove']]) {
    expect(repo.cli(['install', 'claude', ...flags]).stderr).toMatch(/Left as you wrote it, for Stop .*npm run lint/);
    expect(JSON.parse(repo.read('.claude/settings.json')).hooks.Stop).toEqual(document.hooks.Stop);
    expect(repo.exists('.claude/workspace-miner.sh')).toBe(true);
  }
});

test("Claude Code's short command is repeated in an ignored file, and works from a subfolder and with CRLF", () => {
  const repo = project();
  expect(repo.read('.claude/settings.local.json')).toBe(repo.read('.claude/settings.json'));
  expect(repo.git('ls-files', '.claude')).not.toContain('local');
  repo.write({ '.claude/workspace-miner.sh': repo.read('.claude/workspace-miner.sh').replaceAll('\n', '\r\n') });
  const agent = new Agent(repo, 'claude', { cwd: repo.path('lib'), env: { CLAUDE_PROJECT_DIR: repo.path('lib') } });
  expect(agent.hooks.Stop[0].hooks[0].command.length).toBeLessThan(220);
  expect(agent.start().context).toContain(FRAGILE);
});

test("a person's own command for the hook is left alone", async () => {
  const repo = Repo.create();
  const Stop = [{ hooks: [{ type: 'command', command: 'pnpm exec workspace-miner hook claude' }] }];
  repo.write({ '.claude/settings.json': { hooks: { Stop } } });
  await install(repo, 'claude');
  expect(JSON.parse(repo.read('.claude/settings.json')).hooks.Stop).toEqual(Stop);
  expect(JSON.parse(repo.read('.claude/settings.local.json')).hooks.Stop).toBeUndefined();
  await install(repo, 'claude', true);
  expect(JSON.parse(repo.read('.claude/settings.json'))).toEqual({ hooks: { Stop } });
});

test.each([
  ['.mcp.json', '{\n"a": }', /line 2/],
  ['.mcp.json', '{"mcpServers": []}', /not an object/],
  ['.mcp.json', Buffer.from('\ufeff{}', 'utf16le'), /UTF-8/],
  ['.mcp.json', '['.repeat(50_000), /nested/],
  ['.claude/settings.json', '[]', /not a JSON object/],
  ['.claude/settings.json', '{"hooks": {"Stop": {}}}', /not a list/],
  ['.claude/settings.json', '{"hooks": {}, "hooks": {}}', /twice/],
  ['.cursor/hooks.json', '{"hooks": {"stop": {}}}', /not a list/],
  ['opencode.json', '{"mcp": []}', /not an object/],
  ['.codex/config.toml', 'a = 1\nb = \n', /line 2/],
  ['.codex/config.toml', 'mcp_servers = { other = { command = "x" } }\n', /inline/],
])('broken configuration is refused, and nothing is written (%#, %s)', async (path, content, fault) => {
  const repo = Repo.create().write({ [path]: content });
  await expect(install(repo, OWNER[path])).rejects.toThrow(fault);
  expect(readFileSync(repo.path(path))).toEqual(Buffer.from(content));
  expect(Object.keys(OWNER).filter((file) => repo.exists(file))).toEqual([path]);
});

test('a symlink out of the repository is refused, and one within it is kept', async () => {
  const [repo, outside] = [Repo.create().write({ 'config/mcp.json': '{}' }), temporaryFolder()];
  symlinkSync(outside, repo.path('.codex'));
  expect(repo.cli(['install', 'codex'])).toMatchObject({ status: 2, stderr: expect.stringContaining('UNSAFE_PATH') });
  expect(readdirSync(outside)).toEqual([]);
  symlinkSync('config/mcp.json', repo.path('.mcp.json'));
  await install(repo, 'claude');
  expect(lstatSync(repo.path('.mcp.json')).isSymbolicLink()).toBe(true);
  expect(repo.read('config/mcp.json')).toContain('workspace-miner');
});

describe('without a copy in the project', () => {
  function bareProject() {
    const repo = project().write({ 'package.json': null });
    rmSync(repo.path('node_modules'), { recursive: true });
    const PATH = temporaryFolder();
    for (const name of ['sh', 'git', 'node']) {
      symlinkSync(execFileSync('sh', ['-c', `command -v ${name}`], { encoding: 'utf8' }).trim(), join(PATH, name));
    }
    return { repo, PATH };
  }

  test('a global one is found', () => {
    const { repo, PATH } = bareProject();
    const env = { PATH: linkTool(temporaryFolder('global bin ')) + delimiter + PATH };
    expect(new Agent(repo, 'codex', { env, cwd: repo.path('lib') }).edit('a.js').denial).toContain(PARTNER);
  });

  test('with none at all the person is told, and doctor fails', () => {
    const { repo, PATH } = bareProject();
    const { output } = new Agent(repo, 'claude', { env: { PATH } }).use('Write', {
      file_path: FRAGILE,
      content: 'x'.repeat(2e5),
    });
    expect(output).toEqual({ systemMessage: expect.stringMatching(/not found.*no determination/) });
    const { status, stdout } = repo.cli(['doctor'], { env: { PATH } });
    expect(status).toBe(1);
    expect(stdout).toMatch(/^fail +codex hooks .*not found/m);
    expect(stdout).toMatch(/^fail +claude mcp .*not found/m);
  });
});
