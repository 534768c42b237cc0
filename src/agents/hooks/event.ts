import { resolve } from 'node:path';
import { decodeText } from '../../files/decode.js';
import { MinerError } from '../../model/errors.js';
import { isRecord } from '../../model/json.js';
import { MOMENTS, type Moment } from '../clients.js';

export const MAX_EVENT_BYTES = 32_000_000;

export interface HookEvent {
  name: string;
  /** Undefined for an event that we do not answer. */
  moment: Moment | undefined;
  cwd: string;
  /** Where Claude Code or Gemini CLI was started; `cwd` follows the agent. */
  project: string | undefined;
  session: string | undefined;
  /** A subagent, which has a context of its own. */
  agent: string | undefined;
  /** Why a session starts: startup, resume, clear or compact. */
  source: string | undefined;
  /** Whether the agent is already going on because a hook blocked its stop. */
  continued: boolean;
  /** What the person has just said. */
  prompt: string | undefined;
  tool: string | undefined;
  input: Record<string, unknown>;
  /** What the tool gave back, once it has run. */
  response: Record<string, unknown>;
}

export function unreadable(problem: string): MinerError {
  return new MinerError('BAD_ARGUMENT', `The client's event ${problem}.`, 'Run `workspace-miner doctor`.');
}

export function textOf(value: unknown): string | undefined {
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
    moment: Object.entries(MOMENTS).find(([name]) => name === event.hook_event_name)?.[1],
    cwd: resolve(textOf(event.cwd) ?? '.'),
    project: textOf(process.env.CLAUDE_PROJECT_DIR),
    session: textOf(event.session_id),
    agent: textOf(event.agent_id),
    source: textOf(event.source),
    continued: event.stop_hook_active === true,
    // Run headless, Gemini CLI puts what the hooks said at the start before the person's words.
    prompt: textOf(event.prompt)?.replace(/^<hook_context>.*?<\/hook_context>/s, ''),
    tool: textOf(event.tool_name),
    input: isRecord(event.tool_input) ? event.tool_input : {},
    response: isRecord(event.tool_response) ? event.tool_response : {},
  };
}

/** A command given as words, such as ["bash", "-lc", script] or ["apply_patch", patch], reads like its lines. */
export function commandOf({ command }: Record<string, unknown>): string {
  const text = textOf(Array.isArray(command) ? command.join('\n') : command);
  if (text === undefined) throw unreadable('has no tool_input.command');
  return text;
}
