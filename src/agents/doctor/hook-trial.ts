// Runs the hook commands exactly as they are installed, from the project's root, on events in a throwaway repository.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { childEnvironment } from '../../git/environment.js';
import { runGit } from '../../git/process.js';
import { ARTIFACT_PATH, SETTINGS_PATH } from '../../model/path.js';
import { plainText } from '../../model/text.js';
import type { Client } from '../clients.js';
import { pass, type Verdict } from './check.js';
import type { TrialHooks } from './installed.js';

const TIMEOUT = 30_000;
const [FRAGILE, PARTNER, HARMLESS] = ['fragile.txt', 'partner.txt', 'harmless.txt'];

const ARTIFACT = {
  manual: {
    fragileFiles: [{ path: FRAGILE, reason: 'an example', evidence: ['an example'] }],
    coChangePatterns: [{ files: [FRAGILE, PARTNER] }],
  },
  generated: { specVersion: '0.4', generatedAt: '2025-01-01T00:00:00Z', by: { name: 'doctor', version: '1' } },
  agents: {},
  health: {},
};

interface Output {
  decision?: string;
  reason?: string;
  hookSpecificOutput?: { additionalContext?: string; permissionDecision?: string; permissionDecisionReason?: string };
}

/** Sends an event, and throws unless the output is as `expected` says. */
type Trial = (name: keyof TrialHooks, fields: object, expected: string, isRight: (output?: Output) => unknown) => void;

async function fillThrowaway(folder: string): Promise<void> {
  await runGit(['init', '--quiet', '--template='], { cwd: folder });
  mkdirSync(join(folder, '.agents'));
  writeFileSync(join(folder, ARTIFACT_PATH), JSON.stringify(ARTIFACT));
  // Otherwise a cache would be built there in the background, while the folder is removed.
  writeFileSync(join(folder, SETTINGS_PATH), JSON.stringify({ planAtPrompt: false }));
  for (const file of [FRAGILE, PARTNER, HARMLESS]) writeFileSync(join(folder, file), 'before\n');
  await runGit(['add', '--all', '--force'], { cwd: folder });
  // Plumbing, so that none of the person's commit hooks or signing runs.
  const identity = ['-c', 'user.name=doctor', '-c', 'user.email=doctor@example.com'];
  const tree = (await runGit(['write-tree'], { cwd: folder })).toString().trim();
  const commit = await runGit([...identity, 'commit-tree', '--no-gpg-sign', '-m', 'example', tree], { cwd: folder });
  writeFileSync(join(folder, '.git', 'HEAD'), commit);
}

function editOf({ editTools: [tool], editsManyFiles }: Client, file: string): object {
  const patch = `*** Begin Patch\n*** Update File: ${file}\n@@\n-before\n+after\n*** End Patch\n`;
  return { tool_name: tool, tool_input: editsManyFiles ? { command: patch } : { file_path: file } };
}

function parsed(stdout: string): Output | undefined {
  try {
    return stdout.trim() === '' ? undefined : JSON.parse(stdout);
  } catch {
    return {};
  }
}

function trialIn(root: string, folder: string, hooks: Partial<TrialHooks>): Trial {
  return (name, fields, expected, isRight) => {
    if (!hooks[name]) return;
    const { event, command } = hooks[name];
    const { status, stdout, stderr, error } = spawnSync('sh', ['-c', command], {
      cwd: root,
      env: { ...childEnvironment(), CLAUDE_PROJECT_DIR: root },
      input: JSON.stringify({ hook_event_name: event, session_id: 'doctor', cwd: folder, ...fields }),
      encoding: 'utf8',
      timeout: TIMEOUT,
    });
    if (status === 0 && isRight(parsed(stdout))) return;
    const said = plainText(stderr?.trim() || stdout?.trim() || error?.message || 'nothing', 400);
    throw new Error(`The ${event} command should ${expected}, but exited ${status} and said: ${said}`);
  };
}

function rehearse(trial: Trial, client: Client, folder: string): Verdict {
  const onEdit = client.editsManyFiles ? 'deny' : 'warn of';
  trial('start', { source: 'startup' }, 'give a briefing', (output) =>
    output?.hookSpecificOutput?.additionalContext?.includes(FRAGILE),
  );
  trial('edit', editOf(client, join(folder, HARMLESS)), 'stay quiet on a harmless edit', (output) => !output);
  trial('edit', editOf(client, join(folder, FRAGILE)), `${onEdit} a risky edit`, (output) => {
    const { permissionDecision, permissionDecisionReason, additionalContext } = output?.hookSpecificOutput ?? {};
    if (!client.editsManyFiles) return additionalContext?.includes(PARTNER);
    return permissionDecision === 'deny' && permissionDecisionReason?.includes(PARTNER);
  });
  writeFileSync(join(folder, FRAGILE), 'after the edit\n');
  trial('stop', {}, 'block an incomplete change', (output) => output?.decision === 'block');
  return pass(`They brief, stay quiet on a harmless edit, ${onEdit} a risky one, and block an incomplete change.`);
}

/** Throws at a hook that answers wrongly. One that is left out of `hooks` is not tried. */
export async function tryHooks(root: string, client: Client, hooks: Partial<TrialHooks>): Promise<Verdict> {
  const folder = mkdtempSync(join(tmpdir(), 'workspace-miner-doctor-'));
  try {
    await fillThrowaway(folder);
    return rehearse(trialIn(root, folder, hooks), client, folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
