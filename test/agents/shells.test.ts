// A client gives a hook's command to the person's own shell, and Copilot denies the tool unless that ends with 0.
import { spawnSync } from 'node:child_process';
import { rmSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import which from 'which';
import { CLIENTS } from '../../src/agents/clients/index.js';
import { hookCommand } from '../../src/agents/install/launcher.js';
import { temporaryFolder } from '../support/folders.js';
import { breakTool, FRAGILE, linkTool, PARTNER, project } from './project.js';

const pwsh = which.sync('pwsh', { nothrow: true });
if (!pwsh) process.stderr.write("Skipped the hooks' tests in PowerShell: pwsh is not on the PATH.\n");

const QUIET = {
  HOME: temporaryFolder(),
  POWERSHELL_TELEMETRY_OPTOUT: '1',
  POWERSHELL_UPDATECHECK: 'Off',
  DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: '1',
};

/** Legacy quotes as PowerShell 5.1 does. The PATH is set inside, since `pwsh` may be a script that needs its own. */
const powerShell = (quoting) => (command, PATH) => [
  pwsh,
  ['-NoProfile', '-Command', `$PSNativeCommandArgumentPassing='${quoting}'; $env:PATH='${PATH}'; ${command}`],
];
const SHELLS = {
  sh: (command, PATH) => ['sh', ['-c', `PATH='${PATH}'; ${command}`]],
  'PowerShell 7': powerShell('Standard'),
  'PowerShell with the quoting of 5.1': powerShell('Legacy'),
};

const SYSTEM = temporaryFolder();
for (const name of ['sh', 'git', 'node', 'sed']) symlinkSync(which.sync(name), join(SYSTEM, name));

function withoutTool() {
  const repo = project();
  rmSync(repo.path('node_modules'), { recursive: true });
  return repo;
}

for (const [shell, wordsFor] of Object.entries(SHELLS)) {
  /** The hook's output, once it has ended well. */
  function run(repo, client, event, PATH = SYSTEM) {
    const [program, words] = wordsFor(hookCommand(CLIENTS[client]), PATH);
    const { status, stdout, stderr } = spawnSync(program, words, {
      cwd: repo.root,
      env: { ...process.env, ...QUIET, CLAUDE_PROJECT_DIR: repo.root },
      input: JSON.stringify({ session_id: client, cwd: repo.root, ...event }),
      encoding: 'utf8',
    });
    expect(status, stderr).toBe(0);
    return stdout.trim() === '' ? undefined : JSON.parse(stdout);
  }
  const COMMAND = { hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: { command: 'ls' } };
  const TOLD = { systemMessage: expect.stringContaining('no determination') };

  describe.skipIf(shell !== 'sh' && !pwsh)(`in ${shell}`, () => {
    test('a stop is blocked, with a space in the paths of the project and of the tool', () => {
      const repo = withoutTool().edit(FRAGILE);
      const PATH = linkTool(temporaryFolder('First Last ')) + delimiter + SYSTEM;
      for (const client of ['codex', 'claude'])
        expect(run(repo, client, { hook_event_name: 'Stop' }, PATH).reason).toContain(PARTNER);
    });

    test('a command goes ahead when the tool is missing or crashes, and the person is told', () => {
      expect(run(withoutTool(), 'copilot', COMMAND)).toEqual(TOLD);
      const repo = breakTool(project());
      expect(['copilot', 'claude', 'cursor'].map((client) => run(repo, client, COMMAND))).toEqual([
        TOLD,
        TOLD,
        undefined,
      ]);
    });

    test('and so it does on a commit from before the launcher, and where there is no sh', () => {
      const repo = project().write({ '.claude/workspace-miner.sh': null });
      expect(run(repo, 'claude', COMMAND)).toBeUndefined();
      expect(run(repo, 'copilot', COMMAND, temporaryFolder())).toBeUndefined();
    });
  });
}
