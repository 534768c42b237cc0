// Events as each client's documentation gives them, answered in this process.
import { readdirSync, utimesSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { answerHook } from '../../src/agents/hooks/answer.js';
import { temporaryFolder } from '../support/folders.js';
import { ARTIFACT, FRAGILE, HARMLESS, PARTNER, project, SETTINGS, updating } from './project.js';

const naming = (words) => expect.stringContaining(words);
const EVENTS = '.git/workspace-miner/events';

/** With no plans, so that no cache is built in the background. */
const quietProject = () => project().write({ [SETTINGS]: { planAtPrompt: false } });

/** `named` is the client whose file of hooks started us. */
async function answer(named, payload) {
  const bytes = Buffer.from(JSON.stringify(payload));
  const output = await answerHook(
    named,
    () => bytes,
    () => import('../../src/agents/hooks/start-or-stop.js'),
  );
  return output && JSON.parse(output);
}

let clock = Date.UTC(2026, 0, 1);
const now = () => new Date(++clock).toISOString();

const EVENT_OF = {
  cursor: ({ root }, hook_event_name, fields) => ({
    conversation_id: 'conversation-1',
    generation_id: now(),
    model: 'a model',
    hook_event_name,
    cursor_version: '3.7.21',
    workspace_roots: [root],
    transcript_path: null,
    ...fields,
  }),
  vscode: ({ root }, hookEventName, fields) => ({
    timestamp: now(),
    cwd: root,
    sessionId: 'session-1',
    hookEventName,
    transcript_path: '/transcript.json',
    ...fields,
  }),
  cli: ({ root }, hook_event_name, fields) => ({
    hook_event_name,
    session_id: 'session-1',
    timestamp: now(),
    cwd: root,
    ...fields,
  }),
};

describe.each(['cursor', 'claude'])('Cursor, through the hooks of %s', (named) => {
  const send = (repo, name, fields) => answer(named, EVENT_OF.cursor(repo, name, fields));
  const stop = (repo, loop_count, status = 'completed') => send(repo, 'stop', { status, loop_count });

  test('is briefed, advised, and sent on once', async () => {
    const repo = quietProject();
    const written = (path) => ({
      tool_name: 'Write',
      tool_input: { file_path: repo.edit(path).path(path) },
      tool_output: '{"success":true}',
      cwd: repo.root,
    });
    expect(await send(repo, 'sessionStart', { session_id: 'conversation-1', composer_mode: 'agent' })).toEqual({
      additional_context: naming(FRAGILE),
    });
    expect(await send(repo, 'postToolUse', written(HARMLESS))).toBeUndefined();
    expect(await send(repo, 'postToolUse', written(FRAGILE))).toEqual({ additional_context: naming(PARTNER) });
    for (const status of ['aborted', 'error']) expect(await stop(repo, 0, status)).toBeUndefined();
    expect(await stop(repo, 0)).toEqual({ followup_message: naming(PARTNER) });
    repo.edit('index.js');
    expect(await stop(repo, 1)).toBeUndefined();
    // A later turn, in which no hook has sent it on.
    expect(await stop(repo, 1)).toEqual({ followup_message: naming('index.d.ts') });
  });

  test('gets no output before a tool, even when nothing can be determined', async () => {
    const repo = quietProject().write({ [ARTIFACT]: '{' });
    for (const tool_input of [{ command: 'ls', working_directory: repo.root }, {}])
      expect(await send(repo, 'preToolUse', { tool_name: 'Shell', tool_input })).toBeUndefined();
    expect(await send(repo, 'postToolUse', { tool_name: 'Write', tool_input: { file_path: FRAGILE } })).toEqual({
      additional_context: naming('no determination'),
    });
  });
});

test('Cursor is advised of a deletion', async () => {
  const repo = quietProject().write({ [FRAGILE]: null });
  const event = EVENT_OF.cursor(repo, 'postToolUse', { tool_name: 'Delete', tool_input: { file_path: FRAGILE } });
  expect(await answer('cursor', event)).toEqual({ additional_context: naming(FRAGILE) });
});

describe.each(['copilot', 'claude'])('through the hooks of %s', (named) => {
  test('VS Code is briefed and blocked inside hookSpecificOutput, and its other tools are passed over', async () => {
    const repo = quietProject();
    const send = (name, fields) => answer(named, EVENT_OF.vscode(repo, name, fields));
    expect((await send('SessionStart', { source: 'new' })).hookSpecificOutput).toEqual({
      hookEventName: 'SessionStart',
      additionalContext: naming(FRAGILE),
    });
    // It ignores matchers.
    for (const name of ['PreToolUse', 'PostToolUse'])
      expect(await send(name, { tool_name: 'read_file', tool_input: { filePath: FRAGILE } })).toBeUndefined();
    repo.edit(FRAGILE);
    expect((await send('Stop', { stop_hook_active: false })).hookSpecificOutput).toEqual({
      hookEventName: 'Stop',
      decision: 'block',
      reason: naming(PARTNER),
    });
    repo.edit('index.js');
    expect(await send('Stop', { stop_hook_active: true })).toEqual({ systemMessage: naming('index.d.ts') });
  });

  test('Copilot CLI is briefed, advised and blocked at the top level', async () => {
    const repo = quietProject();
    const send = (name, fields) => answer(named, EVENT_OF.cli(repo, name, fields));
    expect((await send('SessionStart', { source: 'startup' })).additionalContext).toContain(FRAGILE);
    expect(await send('PreToolUse', { tool_name: 'Bash', tool_input: { command: 'ls' } })).toBeUndefined();
    const tool_input = { path: repo.edit(FRAGILE).path(FRAGILE), old_str: 'x', new_str: 'y' };
    const edit = { tool_name: 'Edit', tool_input, tool_result: { result_type: 'success' } };
    expect((await send('PostToolUse', edit)).additionalContext).toContain(PARTNER);
    expect(await send('Stop', { stop_reason: 'end_turn' })).toMatchObject({
      decision: 'block',
      reason: naming(PARTNER),
    });
  });
});

describe('an edit is read from', () => {
  const repo = quietProject().edit(FRAGILE);
  const filePath = repo.path(FRAGILE);
  const strings = { filePath, oldString: 'x', newString: 'y' };
  const inVsCode = (tool_name, tool_input) =>
    EVENT_OF.vscode(repo, 'PostToolUse', { sessionId: now(), tool_name, tool_input, tool_response: 'Edited.' });
  const inCamelCase = (toolName, toolArgs) => ({
    sessionId: now(),
    timestamp: clock,
    cwd: repo.root,
    toolName,
    toolArgs,
    toolResult: { resultType: 'success' },
  });

  test.each([
    ['editFiles', inVsCode('editFiles', { files: [HARMLESS, FRAGILE] })],
    ['replace_string_in_file', inVsCode('replace_string_in_file', strings)],
    ['multi_replace_string_in_file', inVsCode('multi_replace_string_in_file', { replacements: [strings] })],
    ['apply_patch', inVsCode('apply_patch', { input: updating(filePath) })],
    ['arguments in a string', inCamelCase('edit', JSON.stringify({ path: filePath }))],
    ['a bare patch', inCamelCase('apply_patch', updating(FRAGILE))],
  ])('%s', async (_, payload) => {
    expect((await answer('copilot', payload)).hookSpecificOutput.additionalContext).toContain(PARTNER);
  });

  test('no tool that only looks, and an edit that names no file is not taken for a harmless one', async () => {
    expect(
      await answer('copilot', inCamelCase('str_replace_editor', { command: 'view', path: filePath })),
    ).toBeUndefined();
    expect(await answer('copilot', inVsCode('replace_string_in_file', {}))).toMatchObject({
      additionalContext: naming('no determination'),
      systemMessage: naming('names no file'),
    });
  });
});

describe('when two files start the hook', () => {
  test.each([
    ['cli', 'copilot', 'SessionStart'],
    ['vscode', 'copilot', 'SessionStart'],
    ['cursor', 'cursor', 'sessionStart'],
  ])('%s hears once, and again of a new event', async (sender, named, name) => {
    const repo = quietProject();
    const start = () => EVENT_OF[sender](repo, name, { source: 'new' });
    const event = start();
    const replies = await Promise.all([answer('claude', event), answer(named, event)]);
    expect(replies.filter(Boolean)).toHaveLength(1);
    expect(await answer(named, start())).toEqual(replies.find(Boolean));
  });

  test('old events are forgotten', async () => {
    const repo = quietProject();
    const command = () => EVENT_OF.cli(repo, 'PreToolUse', { tool_name: 'Bash', tool_input: { command: 'ls' } });
    await answer('copilot', command());
    const [old] = readdirSync(repo.path(EVENTS));
    utimesSync(repo.path(`${EVENTS}/${old}`), 1, 1);
    await answer('copilot', command());
    expect(readdirSync(repo.path(EVENTS))).toEqual([expect.not.stringMatching(`^${old}$`)]);
  });

  test('where that cannot be recorded, each one answers', async () => {
    const repo = quietProject().write({ [EVENTS]: 'a file' });
    const event = EVENT_OF.cli(repo, 'SessionStart', { source: 'startup' });
    for (const named of ['claude', 'copilot'])
      expect((await answer(named, event)).additionalContext).toContain(FRAGILE);
  });
});

test('outside a repository, no client has its command denied', async () => {
  const nowhere = { root: temporaryFolder() };
  const tool_input = { command: 'ls' };
  expect(
    await answer('claude', EVENT_OF.cli(nowhere, 'PreToolUse', { tool_name: 'Bash', tool_input })),
  ).toBeUndefined();
  expect(
    await answer('claude', EVENT_OF.cursor(nowhere, 'preToolUse', { tool_name: 'Shell', tool_input })),
  ).toBeUndefined();
});
