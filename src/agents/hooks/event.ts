import { resolve } from 'node:path';
import { filesOfPatch, filesOfScript } from '../../change/agent-patch.js';
import type { ChangedFile } from '../../change/change-set.js';
import { decodeText } from '../../files/decode.js';
import { MinerError } from '../../model/errors.js';
import { isRecord } from '../../model/json.js';
import type { Client } from '../clients.js';

export const MAX_EVENT_BYTES = 32_000_000;

export interface HookEvent {
  name: string;
  cwd: string;
  /** Where Claude Code was started; `cwd` follows the agent. */
  project: string | undefined;
  session: string | undefined;
  /** A subagent, which has a context of its own. */
  agent: string | undefined;
  /** Why a session starts: startup, resume, clear or compact. */
  source: string | undefined;
  /** Whether the agent is already going on because a hook blocked its stop. */
  continued: boolean;
  tool: string | undefined;
  input: Record<string, unknown>;
}

function unreadable(problem: string): MinerError {
  return new MinerError('BAD_ARGUMENT', `The client's event ${problem}.`, 'Run `workspace-miner doctor`.');
}

function textOf(value: unknown): string | undefined {
  return typeof value === 'string' && value !== '' ? value : undefined;
}

function parse(bytes: Uint8Array): unknown {
  if (bytes.length > MAX_EVENT_BYTES) throw unreadable(`is over ${MAX_EVENT_BYTES / 1e6} MB`);
  try {
    return JSON.parse(decodeText(bytes));
  } catch {
    throw unreadable(bytes.length === 0 ? 'is empty' : 'is not JSON');
  }
}

export function parseEvent(bytes: Uint8Array): HookEvent {
  const event = parse(bytes);
  if (!isRecord(event) || typeof event.hook_event_name !== 'string') throw unreadable('has no hook_event_name');
  return {
    name: event.hook_event_name,
    cwd: resolve(textOf(event.cwd) ?? '.'),
    project: textOf(process.env.CLAUDE_PROJECT_DIR),
    session: textOf(event.session_id),
    agent: textOf(event.agent_id),
    source: textOf(event.source),
    continued: event.stop_hook_active === true,
    tool: textOf(event.tool_name),
    input: isRecord(event.tool_input) ? event.tool_input : {},
  };
}

/** A command given as words, such as ["bash", "-lc", script] or ["apply_patch", patch], reads like its lines. */
function commandOf({ command }: Record<string, unknown>): string {
  const text = textOf(Array.isArray(command) ? command.join('\n') : command);
  if (text === undefined) throw unreadable('has no tool_input.command');
  return text;
}

/** The files, by absolute path, that a tool call is about to change. */
export function editedFiles({ tool, input, cwd }: HookEvent, client: Client): ChangedFile[] {
  if (tool === undefined) throw unreadable('has no tool_name');
  if (!client.editTools.includes(tool)) return [];
  if (tool === 'apply_patch') return filesOfPatch(commandOf(input), cwd);
  if (tool === 'Bash') return filesOfScript(commandOf(input), resolve(cwd, textOf(input.workdir) ?? '.'));
  const path = textOf(input.file_path) ?? textOf(input.notebook_path);
  if (path === undefined) throw unreadable('names no file');
  return [{ path: resolve(cwd, path), status: 'modified' }];
}
