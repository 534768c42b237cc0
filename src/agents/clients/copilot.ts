// Copilot CLI and Copilot in VS Code. They read the same files, and differ in their tools and in where they look for a reply.
import { filesOfPatch } from '../../change/agent-patch.js';
import type { ChangedFile } from '../../change/change-set.js';
import { fieldsOf, type HookEvent, type Moment, type Payload, textOf } from '../hooks/event.js';
import { fileOf, madeEdit } from '../hooks/tool-edits.js';
import type { Client } from './client.js';
import { COMMON_MOMENTS, commonEvent, commonOutput } from './common.js';

const SHELLS = ['Bash', 'bash', 'powershell', 'run_in_terminal'];
const CREATES = ['Write', 'create', 'create_file'];
const EDITS = [
  ...['Edit', 'edit', 'str_replace_editor', 'apply_patch', ...CREATES],
  ...['replace_string_in_file', 'multi_replace_string_in_file', 'insert_edit_into_file', 'edit_notebook_file'],
  'editFiles',
];
const { SubagentStop: _, ...MOMENTS }: Record<string, Moment> = COMMON_MOMENTS;

/** A hook that is listed under a name in camel case gets its fields in camel case, and no name. The first field tells. */
const EVENT_WITH = {
  toolResult: 'PostToolUse',
  toolName: 'PreToolUse',
  stopReason: 'Stop',
  source: 'SessionStart',
  prompt: 'UserPromptSubmit',
};

/** Arguments may come as JSON in a string, and a patch comes as a bare one. */
function argumentsOf(given: unknown): Payload {
  if (typeof given !== 'string') return fieldsOf(given);
  try {
    return fieldsOf(JSON.parse(given));
  } catch {
    return { input: given };
  }
}

function editsOf({ moment, tool = '', input, cwd }: HookEvent): ChangedFile[] {
  if (moment !== 'after-edit' || !EDITS.includes(tool) || input.command === 'view') return [];
  const patch = textOf(input.input ?? input.patch);
  if (patch !== undefined) return filesOfPatch(patch, cwd);
  if (Array.isArray(input.files)) return input.files.map((name) => madeEdit(fileOf(cwd, name), {}));
  const parts = (Array.isArray(input.replacements) ? input.replacements : [input]).map(fieldsOf).map((part) => ({
    path: fileOf(cwd, part.path ?? part.filePath ?? part.file_path),
    old: part.old_str ?? part.oldString,
    next: part.new_str ?? part.newString,
  }));
  const isNew = CREATES.includes(tool) || input.command === 'create';
  return [...new Set(parts.map(({ path }) => path))].map((path) =>
    madeEdit(path, { isNew, replacements: parts.filter((part) => part.path === path) }),
  );
}

export const copilot: Client = {
  name: 'copilot',
  title: 'Copilot',
  hooksFile: '.github/hooks/workspace-miner.json',
  hooks: [
    { event: 'SessionStart' },
    { event: 'UserPromptSubmit' },
    { event: 'PreToolUse', tools: SHELLS },
    { event: 'PostToolUse', tools: EDITS },
    { event: 'Stop' },
  ],
  handler: { timeout: 30 },
  listVersion: 1,
  startsAnywhere: true,
  switchesOff: ({ disableAllHooks }) => disableAllHooks === true,
  serverFile: '.mcp.json',
  serverSection: 'mcpServers',
  howToTrust: 'Start Copilot CLI here, or open the root in VS Code, and trust the folder and the server.',

  moments: MOMENTS,
  shellTools: SHELLS,
  deniesEdits: false,
  recognises: (payload) => ['timestamp', 'tool_result', 'sessionId'].some((field) => field in payload),
  eventOf(payload) {
    const implied = Object.entries(EVENT_WITH).find(([field]) => field in payload)?.[1];
    const event = commonEvent(
      {
        ...payload,
        hook_event_name: payload.hook_event_name ?? payload.hookEventName ?? implied,
        session_id: payload.session_id ?? payload.sessionId,
        tool_name: payload.tool_name ?? payload.toolName,
        tool_input: argumentsOf(payload.tool_input ?? payload.toolArgs),
      },
      MOMENTS,
    );
    return { ...event, project: event.cwd, mayRepeat: 'timestamp' in payload };
  },
  editsOf,
  // The CLI reads the top level, and VS Code what is inside.
  outputOf(event, words) {
    const output = commonOutput(event, words);
    if (words.refusal === undefined) return output && { ...output, additionalContext: words.context };
    return { ...output, hookSpecificOutput: { hookEventName: event.name, decision: 'block', reason: words.refusal } };
  },
  exampleEdit: (path) => ({ tool_name: 'Edit', tool_input: { path } }),
};
