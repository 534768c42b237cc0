// Claude Code, set up for the scripted model, and the steps of that model in its terms.
import { KEY } from './lab.mjs';
import { scriptedModel } from './model.mjs';

export const shell = (command) => ({ tool: 'Bash', input: { command } });
export const ask = (name, input) => ({ tool: `mcp__workspace-miner__workspace_${name}`, input });

/** Two steps, since Claude Code edits only what it has read. */
export function edit(file_path, new_string = 'orderId', old_string = 'order_id') {
  return [
    { tool: 'Read', input: { file_path } },
    { tool: 'Edit', input: { file_path, old_string, new_string } },
  ];
}

export async function runClaude(t, lab, steps, { folder, flags = [], prompt = 'Begin.' } = {}) {
  const model = await scriptedModel(t, steps);
  Object.assign(lab.env, {
    ANTHROPIC_BASE_URL: model.url,
    ANTHROPIC_API_KEY: KEY,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    DISABLE_AUTOUPDATER: '1',
    DISABLE_TELEMETRY: '1',
  });
  const permissions = ['--permission-mode=acceptEdits', '--allowedTools=Bash,EnterWorktree,mcp__workspace-miner'];
  const output = ['--output-format=stream-json', '--verbose'];
  return { ...model, ...(await lab.run(['claude', '--print', prompt, ...permissions, ...output, ...flags], folder)) };
}
