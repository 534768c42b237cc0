import { decodeText } from '../../files/decode.js';
import { MinerError } from '../../model/errors.js';
import { isRecord } from '../../model/json.js';

export const MAX_EVENT_BYTES = 32_000_000;

export type Payload = Record<string, unknown>;

/** When a hook runs, whatever a client calls it. */
export type Moment = 'start' | 'prompt' | 'before-tool' | 'after-edit' | 'subagent-stop' | 'stop';

export interface HookEvent {
  name: string;
  /** Undefined for an event that we do not answer. */
  moment: Moment | undefined;
  cwd: string;
  /** Where the client was started, if it tells; `cwd` may follow the agent. */
  project?: string;
  session: string | undefined;
  /** A subagent, which has a context of its own. */
  agent: string | undefined;
  /** Why a session starts: resume, clear, compact, or a word for a new one. */
  source: string | undefined;
  /** Whether the agent is already going on because a hook blocked its stop. */
  continued: boolean;
  /** From a client that does not say that: how often hooks have sent the agent on in this conversation. */
  continuations?: number;
  /** Whether the client may send this event to several hooks of ours. No other event has the same payload. */
  mayRepeat?: boolean;
  /** What the person has just said. */
  prompt: string | undefined;
  tool: string | undefined;
  input: Payload;
  /** Where the tool runs, from `cwd`. */
  workdir: string | undefined;
  /** What the tool gave back, once it has run. */
  response: Payload;
}

export function isStop({ moment }: Pick<HookEvent, 'moment'>): boolean {
  return moment === 'stop' || moment === 'subagent-stop';
}

export function unreadable(problem: string): MinerError {
  return new MinerError('BAD_ARGUMENT', `The client's event ${problem}.`, 'Run `workspace-miner doctor`.');
}

export function textOf(value: unknown): string | undefined {
  return typeof value === 'string' && value !== '' ? value : undefined;
}

export function fieldsOf(value: unknown): Payload {
  return isRecord(value) ? value : {};
}

export function parsePayload(bytes: Uint8Array): Payload {
  if (bytes.length > MAX_EVENT_BYTES) throw unreadable(`is over ${MAX_EVENT_BYTES / 1e6} MB`);
  try {
    return fieldsOf(JSON.parse(decodeText(bytes)));
  } catch {
    throw unreadable(bytes.length === 0 ? 'is empty' : 'is not JSON');
  }
}

/** A command given as words, such as ["bash", "-lc", script] or ["apply_patch", patch], reads like its lines. */
export function commandOf({ command }: Payload): string {
  const text = textOf(Array.isArray(command) ? command.join('\n') : command);
  if (text === undefined) throw unreadable('has no tool_input.command');
  return text;
}
