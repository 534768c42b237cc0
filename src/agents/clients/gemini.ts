import { fieldsOf, type Moment, textOf } from '../hooks/event.js';
import { fileOf, madeEdit, plannedEdit } from '../hooks/tool-edits.js';
import type { Client } from './client.js';
import { commonEvent, commonOutput } from './common.js';

const [SHELLS, EDITS] = [['run_shell_command'], ['replace', 'write_file']];
const HANDLER = { timeout: 30_000, name: 'workspace-miner' };
const MOMENTS: Record<string, Moment> = {
  SessionStart: 'start',
  BeforeAgent: 'prompt',
  BeforeTool: 'before-tool',
  AfterTool: 'after-edit',
  AfterAgent: 'stop',
};

export const gemini: Client = {
  name: 'gemini',
  title: 'Gemini CLI',
  hooksFile: '.gemini/settings.json',
  hooks: [
    { event: 'SessionStart' },
    { event: 'BeforeAgent' },
    { event: 'BeforeTool', tools: SHELLS },
    { event: 'AfterTool', tools: EDITS },
    { event: 'AfterAgent' },
  ],
  handler: HANDLER,
  startsAnywhere: false,
  switchesOff({ hooksConfig }) {
    const { enabled, disabled } = fieldsOf(hooksConfig);
    return enabled === false || [disabled].flat().includes(HANDLER.name);
  },
  serverFile: '.gemini/settings.json',
  serverSection: 'mcpServers',
  howToTrust: "Start Gemini CLI in the repository's root, trust the folder, and look for them in /hooks and /mcp.",

  moments: MOMENTS,
  shellTools: SHELLS,
  deniesEdits: false,
  // Only its start has a name that others use too.
  recognises: ({ hook_event_name: name, timestamp, transcript_path, source }) =>
    name === 'SessionStart'
      ? timestamp !== undefined && transcript_path !== undefined && source !== 'new'
      : Object.hasOwn(MOMENTS, String(name)),
  eventOf(payload) {
    const event = commonEvent(payload, MOMENTS);
    return {
      ...event,
      project: textOf(process.env.CLAUDE_PROJECT_DIR),
      // Run headless, it puts what the hooks said at the start before the person's words.
      prompt: event.prompt?.replace(/^<hook_context>.*?<\/hook_context>/s, ''),
      workdir: textOf(event.input.dir_path),
    };
  },
  editsOf({ moment, tool = '', input, response, cwd }) {
    if (!EDITS.includes(tool) || response.error) return [];
    const path = fileOf(cwd, input.file_path);
    const { isNewFile, originalContent } = fieldsOf(response.returnDisplay);
    if (moment === 'after-edit') return [madeEdit(path, { isNew: isNewFile === true, before: originalContent })];
    const replacement = { old: input.old_string, next: input.new_string, all: input.allow_multiple };
    return [plannedEdit(path, input.content, [replacement])];
  },
  outputOf: commonOutput,
  exampleEdit: (file_path) => ({ tool_name: 'replace', tool_input: { file_path } }),
};
