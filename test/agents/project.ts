import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { expect } from 'vitest';
import { CLIENTS } from '../../src/agents/clients/index.js';
import { applyEdits, planInstall } from '../../src/agents/install/install.js';
import { locateWorkTree } from '../../src/git/locate.js';
import { cliPath } from '../support/cli.js';
import { temporaryFolder } from '../support/folders.js';
import { Repo } from '../support/repo.js';

export const ARTIFACT = '.agents/workspace.json';
export const SETTINGS = '.agents/workspace-miner.json';
export const HOOKS_FILE = {
  codex: '.codex/hooks.json',
  claude: '.claude/settings.json',
  gemini: '.gemini/settings.json',
};
export const [FRAGILE, PARTNER, HARMLESS] = ['lib/a.js', 'lib/b.js', 'lib/c.js'];

/** A folder with a `codex` that runs this shell script. */
export function standInForCodex(script) {
  const folder = temporaryFolder();
  writeFileSync(join(folder, 'codex'), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  return folder;
}

// No test may start a Codex that is installed on this machine, or take itself to be inside its sandbox.
process.env.PATH = [standInForCodex('exit 1'), dirname(process.execPath), process.env.PATH].join(delimiter);
for (const name of Object.keys(process.env)) if (name.startsWith('CODEX_')) delete process.env[name];

/** An artifact in which each first file is fragile and needs the others. A person's pairs deny at any threshold. */
export function artifactOf(groups, fields = {}) {
  const fragileFiles = groups.map(([path]) => ({ path, reason: 'broke twice', evidence: ['the outage'], ...fields }));
  return {
    manual: { fragileFiles, coChangePatterns: groups.map((files) => ({ files })) },
    generated: { specVersion: '0.4', generatedAt: '2025-01-01T00:00:00Z', by: { name: 'a test', version: '1' } },
    agents: {},
    health: {},
  };
}

export function linkTool(folder) {
  mkdirSync(folder, { recursive: true });
  symlinkSync(cliPath, join(folder, 'workspace-miner'));
  return folder;
}

/** Puts a tool that crashes in the place of the project's own. */
export function breakTool(repo) {
  const tool = 'node_modules/.bin/workspace-miner';
  writeFileSync(repo.write({ [tool]: null }).path(tool), '#!/bin/sh\nexit 2\n', { mode: 0o755 });
  return repo;
}

export async function install(repo, client, remove = false) {
  const tree = locateWorkTree(repo.root);
  await applyEdits(tree, await planInstall(tree, CLIENTS[client], remove), remove);
}

export function patchOf(...lines) {
  return ['*** Begin Patch', ...lines, '*** End Patch', ''].join('\n');
}

export function updating(...paths) {
  return patchOf(...paths.flatMap((path) => [`*** Update File: ${path}`, '@@', '+a line']));
}

/** Sends events as a client does: to the command in its configuration, through a shell. */
export class Agent {
  constructor(repo, client, { cwd = repo.root, session = 'session-1', env = {} } = {}) {
    Object.assign(this, { repo, client, cwd, session, env });
    this.hooks = JSON.parse(repo.read(HOOKS_FILE[client])).hooks;
  }

  sendRaw(name, input) {
    const env = {
      ...process.env,
      ...(this.client !== 'codex' && { CLAUDE_PROJECT_DIR: this.repo.root }),
      ...this.env,
    };
    const { command } = this.hooks[name].at(-1).hooks[0];
    const { status, stdout, stderr, error } = spawnSync('sh', ['-c', command], {
      cwd: this.cwd,
      env,
      input,
      encoding: 'utf8',
    });
    expect({ status, stderr, error }).toEqual({ status: 0, stderr: '' });
    expect(stdout).not.toMatch(/"permissionDecision":"(?!deny)|"decision":"(?!block)/);
    const output = stdout === '' ? undefined : JSON.parse(stdout);
    return {
      output,
      denial: output?.hookSpecificOutput?.permissionDecisionReason,
      context: output?.hookSpecificOutput?.additionalContext,
      notice: output?.systemMessage,
      block: output?.reason,
    };
  }

  send(name, fields) {
    return this.sendRaw(
      name,
      JSON.stringify({ hook_event_name: name, session_id: this.session, cwd: this.cwd, ...fields }),
    );
  }

  start(source = 'startup') {
    return this.send('SessionStart', { source });
  }

  stop(continued = false) {
    return this.send(this.client === 'gemini' ? 'AfterAgent' : 'Stop', { stop_hook_active: continued });
  }

  use(tool, input, fields = {}) {
    return this.send('PreToolUse', { tool_name: tool, tool_input: input, ...fields });
  }

  /** Writes a file, and reports it as Claude Code or Gemini CLI does. */
  write(file, content, fields = {}) {
    const before = existsSync(file) ? readFileSync(file, 'utf8') : null;
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content);
    const [name, tool_name, tool_response] =
      this.client === 'claude'
        ? ['PostToolUse', 'Write', { type: before === null ? 'create' : 'update', originalFile: before }]
        : ['AfterTool', 'write_file', { returnDisplay: { isNewFile: before === null, originalContent: before ?? '' } }];
    return this.send(name, { tool_name, tool_input: { file_path: file, content }, tool_response, ...fields });
  }

  shell(command, fields) {
    return this.use('Bash', { command }, fields);
  }

  patch(command) {
    return this.use('apply_patch', { command });
  }

  edit(path) {
    return this.client === 'codex' ? this.patch(updating(path)) : this.use('Edit', { file_path: this.repo.path(path) });
  }
}

/** Installs the tool in the project and sets up both clients. */
export function withClients(repo) {
  repo.write({ '.git/info/exclude': 'node_modules\n' });
  linkTool(repo.path('node_modules/.bin'));
  for (const client of ['codex', 'claude']) expect(repo.cli(['install', client]).status).toBe(0);
  return repo;
}

export function copyOf(repo) {
  const copy = new Repo(temporaryFolder("an agent's project "));
  cpSync(repo.root, copy.root, { recursive: true });
  copy.edits = 1000;
  return copy;
}

let template = null;

/** A CommonJS project with both clients set up, in a folder whose name needs quoting. */
export function project() {
  if (!template) {
    template = withClients(Repo.create()).write({
      'package.json': { type: 'commonjs' },
      [ARTIFACT]: artifactOf([
        [FRAGILE, PARTNER],
        ['index.js', 'index.d.ts'],
      ]),
    });
    template.commit('Start', [FRAGILE, PARTNER, HARMLESS, 'index.js', 'index.d.ts', 'docs/guide.md']);
  }
  return copyOf(template);
}
