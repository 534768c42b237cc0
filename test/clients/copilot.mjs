// Copilot CLI, set up for the scripted model, and the steps of that model in its terms.
import { KEY } from './lab.mjs';
import { scriptedModel } from './model.mjs';

export const shell = (command) => ({ tool: 'bash', input: { command, description: 'Run it.' } });
export const ask = (name, input) => ({ tool: `workspace-miner-workspace_${name}`, input });

export function edit(path, new_str = 'orderId', old_str = 'order_id') {
  return { tool: 'edit', input: { path, old_str, new_str } };
}

/** The model decides which tools it gets: OpenAI's have `apply_patch` in place of `edit`. */
export async function runCopilot(t, lab, steps, { folder, prompt = 'Begin.', patches = false } = {}) {
  const model = await scriptedModel(t, steps);
  Object.assign(lab.env, {
    COPILOT_OFFLINE: 'true',
    COPILOT_ALLOW_ALL: 'true',
    COPILOT_PROVIDER_BASE_URL: model.url,
    COPILOT_PROVIDER_API_KEY: KEY,
    ...(patches
      ? { COPILOT_PROVIDER_WIRE_API: 'responses', COPILOT_MODEL: 'gpt-5.4' }
      : { COPILOT_PROVIDER_TYPE: 'anthropic', COPILOT_MODEL: 'claude-sonnet-4.5' }),
  });
  return { ...model, ...(await lab.run(['copilot', `--add-dir=${lab.folder}`, '--prompt', prompt], folder)) };
}
