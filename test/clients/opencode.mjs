// OpenCode, set up for the scripted model, and the steps of that model in its terms.
import { KEY } from './lab.mjs';
import { scriptedModel } from './model.mjs';

export const shell = (command) => ({ tool: 'bash', input: { command, description: 'Run it.' } });
export const ask = (name, input) => ({ tool: `workspace-miner_workspace_${name}`, input });

export function edit(filePath, newString = 'orderId', oldString = 'order_id') {
  return { tool: 'edit', input: { filePath, oldString, newString } };
}

export async function prepareOpencode(
  t,
  lab,
  steps,
  { folder = 'shop', settings = {}, id = 'claude-sonnet-4-5' } = {},
) {
  const model = await scriptedModel(t, steps);
  const anthropic = { options: { baseURL: `${model.url}/v1`, apiKey: KEY }, models: { [id]: {} } };
  Object.assign(lab.env, {
    PWD: lab.path(folder),
    OPENCODE_DISABLE_MODELS_FETCH: '1',
    OPENCODE_DISABLE_AUTOUPDATE: '1',
    // It tries to install a package for plugins, which ours does not need.
    npm_config_offline: 'true',
    OPENCODE_CONFIG_CONTENT: JSON.stringify({ model: `anthropic/${id}`, provider: { anthropic }, ...settings }),
  });
  return model;
}

export async function runOpencode(t, lab, steps, { prompt = 'Begin.', ...options } = {}) {
  const model = await prepareOpencode(t, lab, steps, options);
  return { ...model, ...(await lab.run(['opencode', 'run', ...prompt.split(' ')], options.folder)) };
}
