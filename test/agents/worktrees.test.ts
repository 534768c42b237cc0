import { join } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../support/folders.js';
import { Repo } from '../support/repo.js';
import { Agent, FRAGILE, HARMLESS, PARTNER, project } from './project.js';

function linkedTo(repo, root = join(temporaryFolder(), 'side tree')) {
  repo.git('worktree', 'add', '-q', '--detach', root);
  return new Repo(root);
}

function started(client, repo = project()) {
  const agent = new Agent(repo, client);
  agent.start();
  return { repo, agent };
}

test.each([
  ['runs in', 'codex', (agent, { root }) => agent.shell('make', { cwd: root })],
  ['names', 'claude', (agent, { root }) => agent.shell(`sh -c "cd '${root}/..' && git -C 'side tree' commit"`)],
])("a commit in a worktree that a command %s blocks the stop, and another agent's does not", (_, client, reach) => {
  const repo = project();
  const [side, theirs] = [linkedTo(repo), linkedTo(repo)];
  side.edit('index.js');
  const { agent } = started(client, repo);
  expect(reach(agent, side).output).toBeUndefined();
  side.commit('Half', [FRAGILE]);
  theirs.edit('index.js');
  const { block } = agent.stop();
  expect(block).toContain(`in the work tree ${side.root}`);
  expect(block).toContain(PARTNER);
  expect(block).not.toContain('index.d.ts');
  expect(agent.stop(true).notice).toContain(side.root);
});

test('an edit that is reported only once it is written counts, and a worktree that is gone is passed over', () => {
  const { repo, agent } = started('claude');
  const side = linkedTo(repo);
  expect(agent.write(side.path(FRAGILE), 'other code\n').context).toContain(PARTNER);
  expect(agent.stop().block).toContain(PARTNER);
  repo.git('worktree', 'remove', '--force', side.root);
  expect(agent.stop().output).toBeUndefined();
});

test('a worktree that a command makes is checked from its first commit', () => {
  const { repo, agent } = started('codex');
  agent.shell('git worktree add --detach nested/tree && cd nested/tree && make');
  linkedTo(repo, repo.path('nested/tree')).commit('Half', [FRAGILE]);
  expect(agent.stop().block).toContain(PARTNER);
});

test('a worktree that the agent entered unseen is checked from its first commit', () => {
  const { repo } = started('claude');
  const side = linkedTo(repo);
  side.commit('Half', [FRAGILE]);
  const { block } = new Agent(repo, 'claude', { cwd: side.root }).stop();
  expect(block).toContain(PARTNER);
  expect(block).not.toContain('not recorded');
});

test('a subagent answers for a worktree of its own, and not for the one that it shares', () => {
  const { repo, agent } = started('claude');
  const side = linkedTo(repo);
  repo.edit('index.js');
  expect(agent.send('SubagentStop', { agent_id: 'a' }).output).toBeUndefined();
  agent.shell('make', { agent_id: 'b', cwd: side.root });
  side.edit(FRAGILE, HARMLESS);
  const stop = (fields) => agent.send('SubagentStop', { agent_id: 'b', cwd: side.root, ...fields }).output;
  expect(agent.send('SubagentStop', { agent_id: 'a' }).output).toBeUndefined();
  expect(stop()).toEqual({ decision: 'block', reason: expect.stringContaining(PARTNER) });
  expect(stop({ stop_hook_active: true })).toBeUndefined();
  expect(agent.stop().block).toMatch(/index\.d\.ts.*lib\/b\.js/s);
});
