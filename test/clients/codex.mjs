// Codex, set up for the scripted model, and the steps of that model in its terms.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { stringify } from 'smol-toml';
import { KEY } from './lab.mjs';
import { scriptedModel } from './model.mjs';

/** The model has one tool, whose JavaScript calls the others. */
export const script = (input) => ({ tool: 'exec', input });
export const use = (tool, input) => script(`text(await tools.${tool}(${JSON.stringify(input)}))`);
export const shell = (cmd, workdir) => use('exec_command', { cmd, workdir, yield_time_ms: 60_000 });

export function patch(paths, line = 'export const extra = 1;') {
  const updates = paths.flatMap((path) => [`*** Update File: ${path}`, '@@', `+${line}`]);
  return use('apply_patch', ['*** Begin Patch', ...updates, '*** End Patch'].join('\n'));
}

export function configure(lab, url, settings = {}) {
  lab.env.SCRIPTED_KEY = KEY;
  const configuration = {
    model: 'gpt-6-sol',
    model_provider: 'scripted',
    approval_policy: 'never',
    check_for_update_on_startup: false,
    analytics: { enabled: false },
    feedback: { enabled: false },
    features: { daemon_auto_start: false, daemon_updates: false, remote_plugin: false },
    model_providers: { scripted: { name: 'scripted', base_url: url, env_key: 'SCRIPTED_KEY', wire_api: 'responses' } },
    projects: { [lab.shop]: { trust_level: 'trusted' } },
    ...settings,
  };
  lab.write('home/.codex/config.toml', stringify(configuration));
}

/** Does what a person does in /hooks, in the lab's own home. */
export async function approveHooks(lab) {
  const server = spawn('codex', ['app-server'], { cwd: lab.shop, env: lab.env, stdio: ['pipe', 'pipe', 'ignore'] });
  const lines = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
  async function ask(method, params) {
    server.stdin.write(`${JSON.stringify({ id: method, method, params })}\n`);
    for (;;) {
      const { id, result, error } = JSON.parse((await lines.next()).value);
      if (id === method) return error ? Promise.reject(new Error(error.message)) : result;
    }
  }
  await ask('initialize', { clientInfo: { name: 'test', version: '1' } });
  const { data } = await ask('hooks/list', { cwds: [lab.shop] });
  const value = Object.fromEntries(data[0].hooks.map((hook) => [hook.key, { trusted_hash: hook.currentHash }]));
  await ask('config/batchWrite', { edits: [{ keyPath: 'hooks.state', mergeStrategy: 'upsert', value }] });
  server.stdin.end();
  await once(server, 'close');
}

/** A model for Codex, with the project and its hooks trusted. */
export async function prepareCodex(t, lab, steps, settings) {
  const model = await scriptedModel(t, steps);
  configure(lab, model.url, settings);
  await approveHooks(lab);
  return model;
}

export async function runCodex(
  t,
  lab,
  steps,
  { folder, flags = ['--sandbox', 'workspace-write'], prompt = 'Begin.' } = {},
) {
  const model = await prepareCodex(t, lab, steps);
  return { ...model, ...(await lab.run(['codex', 'exec', '--json', ...flags, prompt], folder)) };
}
