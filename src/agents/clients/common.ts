// The form of events and replies that most clients share. An adapter says where its own differs.
import { resolve } from 'node:path';
import { fieldsOf, type HookEvent, isStop, type Moment, type Payload, textOf, unreadable } from '../hooks/event.js';
import type { Dialect } from './client.js';

export const COMMON_MOMENTS: Record<string, Moment> = {
  SessionStart: 'start',
  UserPromptSubmit: 'prompt',
  PreToolUse: 'before-tool',
  PostToolUse: 'after-edit',
  SubagentStop: 'subagent-stop',
  Stop: 'stop',
};

export function commonEvent(payload: Payload, moments: Record<string, Moment>): HookEvent {
  const name = textOf(payload.hook_event_name);
  if (name === undefined) throw unreadable('has no hook_event_name');
  const input = fieldsOf(payload.tool_input);
  return {
    name,
    moment: Object.hasOwn(moments, name) ? moments[name] : undefined,
    cwd: resolve(textOf(payload.cwd) ?? '.'),
    session: textOf(payload.session_id),
    agent: textOf(payload.agent_id),
    source: textOf(payload.source),
    continued: payload.stop_hook_active === true,
    prompt: textOf(payload.prompt),
    tool: textOf(payload.tool_name),
    input,
    workdir: textOf(input.workdir),
    response: fieldsOf(payload.tool_response),
  };
}

export const commonOutput: Dialect['outputOf'] = (event, { refusal, context, notice: systemMessage }) => {
  const hookEventName = event.name;
  if (refusal === undefined) {
    const hookSpecificOutput = context && { hookEventName, additionalContext: context };
    return systemMessage || context ? { systemMessage, hookSpecificOutput } : undefined;
  }
  if (isStop(event)) return { decision: 'block', reason: refusal, systemMessage };
  // A client may drop a denial that comes with anything else.
  return { hookSpecificOutput: { hookEventName, permissionDecision: 'deny', permissionDecisionReason: refusal } };
};
