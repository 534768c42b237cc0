// Runs the hook commands exactly as they are installed, from the project's root, on events in a throwaway repository.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { childEnvironment } from '../../git/environment.js';
import { runGit } from '../../git/process.js';
import { installedProgram } from '../../git/program.js';
import { ARTIFACT_PATH, SETTINGS_PATH } from '../../model/path.js';
import { plainText } from '../../model/text.js';
import type { Client, Words } from '../clients/client.js';
import { fieldsOf } from '../hooks/event.js';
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

/** Sends an event, and throws unless the hook `says` that text in that kind of words, or else nothing. */
type Trial = (name: keyof TrialHooks, fields: object, expected: string, says?: [keyof Words, string]) => void;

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

/** Whether an output has the form of `model`, and has its texts within its own. */
function fits(output: unknown, model: unknown): boolean {
  if (typeof model === 'string') return typeof output === 'string' && output.includes(model);
  return Object.entries(fieldsOf(model)).every(([key, part]) => fits(fieldsOf(output)[key], part));
}

function parsed(stdout: string): unknown {
  try {
    return JSON.parse(stdout);
  } catch {
    return undefined;
  }
}

function trialIn(root: string, folder: string, client: Client, hooks: Partial<TrialHooks>): Trial {
  return (name, fields, expected, says) => {
    if (!hooks[name]) return;
    const { event, command } = hooks[name];
    const { status, stdout, stderr, error } = spawnSync(installedProgram('sh', root), ['-c', command], {
      cwd: root,
      env: { ...childEnvironment(), ...(client.projectVariable && { [client.projectVariable]: root }) },
      input: JSON.stringify({ hook_event_name: event, session_id: 'doctor', cwd: folder, ...fields }),
      encoding: 'utf8',
      timeout: TIMEOUT,
    });
    const model = says && client.outputOf({ name: event, moment: client.moments[event] }, { [says[0]]: says[1] });
    if (status === 0 && (model ? fits(parsed(stdout), model) : stdout.trim() === '')) return;
    const said = plainText(stderr?.trim() || stdout?.trim() || error?.message || 'nothing', 400);
    throw new Error(`The ${event} command should ${expected}, but exited ${status} and said: ${said}`);
  };
}

function rehearse(trial: Trial, { deniesEdits, exampleEdit }: Client, folder: string): Verdict {
  const onEdit = deniesEdits ? 'deny' : 'warn of';
  trial('start', { source: 'startup' }, 'give a briefing', ['context', FRAGILE]);
  trial('edit', exampleEdit(join(folder, HARMLESS)), 'stay quiet on a harmless edit');
  trial('edit', exampleEdit(join(folder, FRAGILE)), `${onEdit} a risky edit`, [
    deniesEdits ? 'refusal' : 'context',
    PARTNER,
  ]);
  writeFileSync(join(folder, FRAGILE), 'after the edit\n');
  trial('stop', {}, 'block an incomplete change', ['refusal', PARTNER]);
  return pass(`They brief, stay quiet on a harmless edit, ${onEdit} a risky one, and block an incomplete change.`);
}

/** Throws at a hook that answers wrongly. One that is left out of `hooks` is not tried. */
export async function tryHooks(root: string, client: Client, hooks: Partial<TrialHooks>): Promise<Verdict> {
  const folder = mkdtempSync(join(tmpdir(), 'workspace-miner-doctor-'));
  try {
    await fillThrowaway(folder);
    return rehearse(trialIn(root, folder, client, hooks), client, folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
