// OpenCode runs no commands as hooks. Our plugin sends its events in the common form, and does what the reply says.
import { filesOfPatch } from '../../../change/agent-patch.js';
import { type Moment, textOf } from '../../hooks/event.js';
import { fileOf, madeEdit } from '../../hooks/tool-edits.js';
import type { Client } from '../client.js';
import { commonEvent, commonOutput } from '../common.js';
import { pluginText } from './plugin.js';

const [SHELLS, EDITS] = [['bash'], ['edit', 'write', 'apply_patch']];
const MOMENTS: Record<string, Moment> = {
  'session.start': 'start',
  'chat.message': 'prompt',
  'tool.execute.before': 'before-tool',
  'tool.execute.after': 'after-edit',
  'session.idle': 'stop',
};

export const opencode: Client = {
  name: 'opencode',
  title: 'OpenCode',
  hooksFile: '.opencode/plugins/workspace-miner.js',
  hooks: Object.keys(MOMENTS).map((event) => ({ event })),
  plugin: (command) => pluginText(command, SHELLS, EDITS),
  startsAnywhere: true,
  serverFile: 'opencode.json',
  serverSection: 'mcp',
  // It would add this by itself.
  serverPreamble: { $schema: 'https://opencode.ai/config.json' },
  serverEntry: ({ command, args }) => ({ type: 'local', command: [command, ...args] }),
  howToTrust: 'Start OpenCode here, which loads them unasked. `opencode mcp list` shows the server.',

  moments: MOMENTS,
  shellTools: SHELLS,
  deniesEdits: false,
  recognises: ({ hook_event_name: name }) => Object.hasOwn(MOMENTS, String(name)),
  eventOf(payload) {
    const event = commonEvent(payload, MOMENTS);
    return { ...event, project: event.cwd };
  },
  editsOf({ moment, tool = '', input, response, cwd }) {
    if (moment !== 'after-edit' || !EDITS.includes(tool)) return [];
    if (tool === 'apply_patch') return filesOfPatch(textOf(input.patchText) ?? '', cwd);
    const replacements = [{ old: input.oldString, next: input.newString }];
    return [madeEdit(fileOf(cwd, input.filePath), { isNew: response.exists === false, replacements })];
  },
  outputOf: commonOutput,
  exampleEdit: (filePath) => ({ tool_name: 'edit', tool_input: { filePath } }),
};
