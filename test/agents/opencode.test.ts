// The plugin that `install` writes, called as OpenCode's documentation says.
import { rmSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, test, vi } from 'vitest';
import { breakTool, FRAGILE, install, PARTNER, project, SETTINGS } from './project.js';

const sessionID = 'session-1';

async function loaded() {
  const repo = project().write({ [SETTINGS]: { planAtPrompt: false } });
  await install(repo, 'opencode');
  const { WorkspaceMiner } = await import(pathToFileURL(repo.path('.opencode/plugins/workspace-miner.js')).href);
  const [prompt, showToast] = [vi.fn(async (_) => undefined), vi.fn(async (_) => undefined)];
  const plugin = await WorkspaceMiner({ client: { session: { prompt }, tui: { showToast } }, directory: repo.root });
  const tell = (type, properties) => plugin.event({ event: { type, properties } });
  async function say(parts) {
    await plugin['chat.message']({ sessionID }, { message: { id: 'message-1', agent: 'build' }, parts });
    return parts;
  }
  return { repo, plugin, prompt, showToast, tell, say };
}

test('it briefs with the first message, adds advice to an edit, and sends the agent on once', async () => {
  const { repo, plugin, prompt, showToast, tell, say } = await loaded();
  await tell('session.created', { info: { id: sessionID } });
  const [, brief] = await say([{ id: 'part-1', type: 'text', text: 'Begin.' }]);
  expect(brief).toMatchObject({ synthetic: true, text: expect.stringContaining(FRAGILE) });

  const args = { filePath: repo.edit(FRAGILE).path(FRAGILE), oldString: 'x', newString: 'y' };
  const [read, edited] = [{ output: 'Read.' }, { output: 'Edited.' }];
  await plugin['tool.execute.after']({ tool: 'read', sessionID, args }, read);
  await plugin['tool.execute.after']({ tool: 'edit', sessionID, args }, edited);
  expect([read.output, edited.output]).toEqual(['Read.', expect.stringMatching(/^Edited\.\n\n.*lib\/b\.js/s)]);

  await tell('session.idle', { sessionID });
  const [[{ path, body }]] = prompt.mock.calls;
  expect([path.id, body.agent, body.parts[0].text]).toEqual([sessionID, 'build', expect.stringContaining(PARTNER)]);
  expect(await say(body.parts)).toHaveLength(1);
  repo.edit('index.js');
  await tell('session.idle', { sessionID });
  expect(prompt).toHaveBeenCalledOnce();
  expect(showToast.mock.lastCall[0].body.message).toContain('denial standing');
});

test('a tool that crashes, or a folder that is gone, stands in the way of no command', async () => {
  const { repo, plugin, showToast } = await loaded();
  const command = () => plugin['tool.execute.before']({ tool: 'bash', sessionID }, { args: { command: 'ls' } });
  breakTool(repo);
  await command();
  expect(showToast.mock.lastCall[0].body.message).toContain('no determination');
  rmSync(repo.root, { recursive: true });
  await expect(command()).resolves.toBeUndefined();
});
