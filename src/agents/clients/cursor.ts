import { isSamePlace } from '../../files/destination.js';
import { isStop, type Moment, type Payload, textOf } from '../hooks/event.js';
import { fileOf, madeEdit } from '../hooks/tool-edits.js';
import type { Client } from './client.js';
import { commonEvent } from './common.js';

const [SHELLS, EDITS] = [['Shell'], ['Write', 'Delete']];
/** Its event for a prompt cannot add to it, and the one for an edited file cannot reply. */
const MOMENTS: Record<string, Moment> = {
  sessionStart: 'start',
  preToolUse: 'before-tool',
  postToolUse: 'after-edit',
  stop: 'stop',
};

/** A project's hooks run in its root. On Windows a root comes as the path of a URL: /c:/folder. */
function rootOf({ workspace_roots: given }: Payload): string | undefined {
  const roots = [given].flat().flatMap((root) => textOf(root)?.replace(/^\/(?=[a-z]:\/)/i, '') ?? []);
  return roots.find((root) => isSamePlace(root, '.')) ?? roots[0];
}

export const cursor: Client = {
  name: 'cursor',
  title: 'Cursor',
  hooksFile: '.cursor/hooks.json',
  hooks: [
    { event: 'sessionStart' },
    { event: 'preToolUse', tools: SHELLS },
    { event: 'postToolUse', tools: EDITS },
    { event: 'stop' },
  ],
  handler: { timeout: 30 },
  listVersion: 1,
  isStrict: true,
  startsAnywhere: false,
  serverFile: '.cursor/mcp.json',
  serverSection: 'mcpServers',
  // It does not promise to start a server in the project.
  serverEntry: ({ command, args: [flag, script] }) => ({
    type: 'stdio',
    command,
    // biome-ignore lint/suspicious/noTemplateCurlyInString: Cursor fills it in.
    args: [flag, `[ -d "$1" ] && cd "$1"; ${script}`, command, '${workspaceFolder}'],
  }),
  howToTrust: "Open the repository's root in Cursor, trust it, and switch the server on in the settings for MCP.",

  moments: MOMENTS,
  shellTools: SHELLS,
  deniesEdits: false,
  recognises: (payload) => 'cursor_version' in payload || 'workspace_roots' in payload,
  eventOf(payload) {
    const project = rootOf(payload);
    const event = commonEvent({ ...payload, cwd: textOf(payload.cwd) ?? project }, MOMENTS);
    const isCutShort = payload.status === 'aborted' || payload.status === 'error';
    return {
      ...event,
      moment: isCutShort ? undefined : event.moment,
      project,
      session: textOf(payload.conversation_id) ?? event.session,
      continuations: Number(payload.loop_count) || 0,
      workdir: textOf(event.input.working_directory),
      mayRepeat: 'generation_id' in payload,
    };
  },
  editsOf({ moment, tool = '', input, cwd }) {
    if (moment !== 'after-edit' || !EDITS.includes(tool)) return [];
    const path = fileOf(cwd, input.file_path ?? input.path);
    if (tool === 'Delete') return [{ path, status: 'deleted' }];
    return [madeEdit(path, { replacements: [{ old: input.old_string, next: input.new_string }] })];
  },
  // It has no place for a notice.
  outputOf(event, { refusal, context }) {
    if (isStop(event)) return refusal === undefined ? undefined : { followup_message: refusal };
    return context === undefined || event.moment === 'before-tool' ? undefined : { additional_context: context };
  },
  exampleEdit: (file_path) => ({ tool_name: 'Write', tool_input: { file_path } }),
};
