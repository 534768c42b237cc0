import { resolve } from 'node:path';
import { filesOfPatch, filesOfScript } from '../../../change/agent-patch.js';
import { commandOf, fieldsOf } from '../../hooks/event.js';
import { withWholeText } from '../../hooks/tool-edits.js';
import type { Client } from '../client.js';
import { COMMON_MOMENTS, commonEvent, commonOutput } from '../common.js';

const EDITS = ['apply_patch', 'Bash'];

export const codex: Client = {
  name: 'codex',
  title: 'Codex',
  hooksFile: '.codex/hooks.json',
  hooks: [
    { event: 'SessionStart' },
    { event: 'UserPromptSubmit' },
    { event: 'PreToolUse', tools: EDITS },
    { event: 'Stop' },
  ],
  handler: { timeout: 30 },
  startsAnywhere: true,
  switchesOff({ features }) {
    const { hooks, codex_hooks } = fieldsOf(features);
    return (hooks ?? codex_hooks) === false;
  },
  serverFile: '.codex/config.toml',
  serverSection: 'mcp_servers',
  howToTrust: 'Start Codex here, trust the project, approve the four hooks in /hooks, and start a new session.',

  moments: COMMON_MOMENTS,
  shellTools: ['Bash'],
  deniesEdits: true,
  eventOf: (payload) => commonEvent(payload, COMMON_MOMENTS),
  editsOf({ moment, tool = '', input, cwd, workdir = '.' }) {
    if (moment !== 'before-tool' || !EDITS.includes(tool)) return [];
    const read = tool === 'Bash' ? filesOfScript : filesOfPatch;
    return read(commandOf(input), resolve(cwd, workdir)).map(withWholeText);
  },
  outputOf: commonOutput,
  exampleEdit: (file) => ({
    tool_name: 'apply_patch',
    tool_input: { command: `*** Begin Patch\n*** Update File: ${file}\n@@\n-before\n+after\n*** End Patch\n` },
  }),
};
