// Gemini CLI, set up for the scripted model, and the steps of that model in its terms.
import { KEY } from './lab.mjs';
import { scriptedModel } from './model.mjs';

export const shell = (command, dir_path) => ({ tool: 'run_shell_command', input: { command, dir_path } });
export const ask = (name, input) => ({ tool: `mcp_workspace-miner_workspace_${name}`, input });

export function edit(file_path, new_string = 'orderId', old_string = 'order_id') {
  return { tool: 'replace', input: { file_path, instruction: 'Rename it.', old_string, new_string } };
}

export async function runGemini(t, lab, steps, { folder, flags = [], prompt = 'Begin.' } = {}) {
  const model = await scriptedModel(t, steps);
  Object.assign(lab.env, { GOOGLE_GEMINI_BASE_URL: model.url, GEMINI_API_KEY: KEY });
  const settings = {
    general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
    privacy: { usageStatisticsEnabled: false },
    security: { auth: { selectedType: 'gemini-api-key' } },
  };
  lab.write('home/.gemini/settings.json', JSON.stringify(settings));
  lab.write('home/.gemini/trustedFolders.json', JSON.stringify({ [lab.folder]: 'TRUST_FOLDER' }));
  const words = ['gemini', '--model=gemini-2.5-pro', '--approval-mode=yolo', ...flags, `--prompt=${prompt}`];
  return { ...model, ...(await lab.run(words, folder)) };
}
