import { fieldsOf, textOf } from '../hooks/event.js';
import { fileOf, madeEdit, plannedEdit } from '../hooks/tool-edits.js';
import type { Client } from './client.js';
import { COMMON_MOMENTS, commonEvent, commonOutput } from './common.js';

const EDITS = ['Edit', 'Write', 'MultiEdit', 'NotebookEdit'];

export const claude: Client = {
  name: 'claude',
  title: 'Claude Code',
  hooksFile: '.claude/settings.json',
  personalHooksFile: '.claude/settings.local.json',
  launcherFile: '.claude/workspace-miner.sh',
  projectVariable: 'CLAUDE_PROJECT_DIR',
  hooks: [
    { event: 'SessionStart' },
    { event: 'UserPromptSubmit' },
    { event: 'PreToolUse', tools: ['Bash'] },
    { event: 'PostToolUse', tools: EDITS },
    { event: 'SubagentStop' },
    { event: 'Stop' },
  ],
  handler: { timeout: 30, statusMessage: 'workspace-miner' },
  startsAnywhere: false,
  switchesOff: ({ disableAllHooks }) => disableAllHooks === true,
  serverFile: '.mcp.json',
  serverSection: 'mcpServers',
  howToTrust: 'Start Claude Code here, trust the folder and the server, and look for them in /hooks and /mcp.',

  moments: COMMON_MOMENTS,
  shellTools: ['Bash'],
  deniesEdits: false,
  eventOf: (payload) => ({ ...commonEvent(payload, COMMON_MOMENTS), project: textOf(process.env.CLAUDE_PROJECT_DIR) }),
  editsOf({ moment, tool = '', input, response, cwd }) {
    if (!EDITS.includes(tool) || response.error) return [];
    const path = fileOf(cwd, input.file_path ?? input.notebook_path);
    if (moment === 'after-edit') {
      const isNew = response.type === 'create' || response.oldString === '';
      return [madeEdit(path, { isNew, before: response.originalFile, hunks: response.structuredPatch })];
    }
    const replacements = (Array.isArray(input.edits) ? input.edits : [input])
      .map(fieldsOf)
      .map(({ old_string, new_string, replace_all }) => ({ old: old_string, next: new_string, all: replace_all }));
    return [plannedEdit(path, input.content, replacements)];
  },
  outputOf: commonOutput,
  exampleEdit: (file_path) => ({ tool_name: 'Edit', tool_input: { file_path } }),
};
