import { readdirSync, symlinkSync, utimesSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { addWaivers } from '../../src/check/waivers/local.js';
import { locateWorkTree } from '../../src/git/locate.js';
import { Agent, ARTIFACT, artifactOf, FRAGILE, HARMLESS, PARTNER, project, SETTINGS } from './project.js';

const SESSIONS = '.git/workspace-miner/sessions';

function started(client = 'claude', repo = project()) {
  const agent = new Agent(repo, client, { cwd: repo.path('docs') });
  return { repo, agent, briefing: agent.start() };
}

describe('at Stop', () => {
  test.each(['codex', 'claude'])('%s is blocked once for a shell edit, and then the person is told', (client) => {
    const { repo, agent } = started(client);
    repo.edit(FRAGILE);
    const { output, block } = agent.stop();
    expect(output).toEqual({ decision: 'block', reason: block });
    expect(block).toContain(PARTNER);
    expect(block).not.toMatch(/waive|not recorded/i);
    expect(agent.stop(true).output).toEqual({ systemMessage: expect.stringContaining(PARTNER) });
    expect(agent.stop().output).toBeUndefined();
    repo.edit('index.js');
    expect(agent.stop().block).toContain('index.d.ts');
  });

  test('a stop that another hook blocked is not blocked again', () => {
    const { repo, agent } = started();
    repo.edit(FRAGILE);
    expect(agent.stop(true).output).toEqual({ systemMessage: expect.stringContaining(PARTNER) });
  });

  test('new commits count, across compaction and resumption, and the partner clears them', () => {
    const { repo, agent } = started();
    repo.commit('Half of it', [FRAGILE]);
    agent.start('compact');
    agent.start('resume');
    expect(agent.stop().block).toContain(PARTNER);
    repo.edit(PARTNER);
    expect(agent.stop(true).output).toBeUndefined();
    repo.git('checkout', PARTNER);
    expect(agent.stop().block).toContain(PARTNER);
  });

  test('what was dirty before is not counted, even once committed, until it changes again', () => {
    const { repo, agent } = started('codex', project().edit(FRAGILE));
    repo.commit('Something else', [HARMLESS]);
    expect(agent.stop().output).toBeUndefined();
    repo.edit(FRAGILE);
    expect(agent.stop().block).toContain(PARTNER);
  });

  test('a partner that was dirty before counts, as it does before an edit', () => {
    const { repo, agent } = started('codex', project().edit(PARTNER));
    repo.edit(FRAGILE);
    expect(agent.stop().output).toBeUndefined();
  });

  test('Claude Code is checked where it began, though it stops in another repository', () => {
    const { repo } = started();
    repo.edit(FRAGILE);
    expect(new Agent(repo, 'claude', { cwd: project().root }).stop().block).toContain(PARTNER);
  });

  test.each([
    ['a switch of branch', ['checkout', '-q', 'theirs']],
    ['a pull', ['pull', '-q', '--ff-only', '.', 'theirs']],
    ['a rebase', ['rebase', '-q', 'theirs']],
  ])("what %s brings in is not the agent's work, but what it commits afterwards is", (_, move) => {
    const repo = project();
    repo.git('checkout', '-qb', 'theirs');
    repo.commit('Half of a change', [FRAGILE]);
    repo.git('checkout', '-q', 'main');
    const { agent } = started('codex', repo);
    repo.time = Math.ceil(Date.now() / 1000);
    repo.git(...move);
    expect(agent.stop().output).toBeUndefined();
    repo.commit('Another half', [FRAGILE]);
    repo.git('checkout', '-qb', 'mine');
    expect(agent.stop().block).toContain(PARTNER);
  });

  test('a first commit counts', () => {
    const repo = project();
    repo.git('checkout', '-q', '--orphan', 'new');
    const { agent } = started('codex', repo);
    repo.git('rm', '-q', '--cached', PARTNER);
    repo.write({ '.git/info/exclude': `node_modules\n${PARTNER}\n` }).commit('First', [FRAGILE]);
    expect(agent.stop().block).toContain(PARTNER);
  });

  test('the person hears of shell edits to what checks the agent, ignored by git or not', () => {
    const { repo, agent } = started();
    repo.write({ '.gitignore': '*.local.json\n', '.claude/settings.local.json': {}, [ARTIFACT]: '{' });
    const { block, notice } = agent.stop();
    expect(block).toBeUndefined();
    expect(notice).toContain('.claude/settings.local.json has changed');
    expect(notice).toContain(`${ARTIFACT} has changed`);
    expect(notice).toContain('no determination');
    repo.write({ '.claude/settings.local.json': { disableAllHooks: true } });
    expect(agent.stop().notice.match(/\S+ has changed/g)).toEqual(['.claude/settings.local.json has changed']);
  });

  test('warnings block nothing, and the person gets the first few', () => {
    const names = Array.from({ length: 8 }, (_, index) => `lib/${index}.js`);
    const artifact = artifactOf(
      names.map((name) => [name, PARTNER]),
      { evidence: [] },
    );
    const { repo, agent } = started('codex', project().write({ [ARTIFACT]: artifact }));
    repo.edit(...names);
    expect(agent.stop().output).toEqual({ systemMessage: expect.stringMatching(/lib\/b\.js[\s\S]*3 more warnings/) });
  });

  test('a waiver in a commit of the session holds, and the person hears of it', () => {
    const { repo, agent } = started();
    repo.commit(`Reword\n\nWorkspace-Waiver: ${FRAGILE} -- only a comment`, [FRAGILE]);
    expect(agent.stop().output).toEqual({ systemMessage: expect.stringContaining('only a comment') });
  });

  test('the person hears of a waiver', async () => {
    const { repo, agent } = started();
    await addWaivers(locateWorkTree(repo.edit(FRAGILE).root), [{ path: FRAGILE, reason: 'trust me' }]);
    expect(agent.stop().output).toEqual({ systemMessage: expect.stringContaining('trust me') });
  });
});

describe('at start', () => {
  test('the briefing names fragile files, their source and the age, also after compaction', () => {
    const { agent, briefing } = started();
    expect(briefing.output.hookSpecificOutput.hookEventName).toBe('SessionStart');
    expect(briefing.context).toMatch(/lib\/a\.js.*written by a person/);
    expect(briefing.context).toMatch(/\d days ago/);
    expect(briefing.notice).toBeUndefined();
    expect(agent.start('compact').context).toBe(briefing.context);
  });

  test('without an artifact both are told, and the start is still recorded', () => {
    const { repo, agent, briefing } = started(
      'codex',
      project()
        .edit(FRAGILE)
        .write({ [ARTIFACT]: null }),
    );
    expect(briefing.context).toContain('no determination');
    expect(briefing.notice).toContain('workspace-miner generate');
    repo.git('checkout', ARTIFACT);
    expect(agent.stop().block).toBeUndefined();
  });
});

describe('what is remembered', () => {
  test('a git folder that cannot be written breaks nothing', () => {
    // A file in the folder's place refuses writes for root too.
    const { repo, agent, briefing } = started('codex', project().write({ '.git/workspace-miner': '' }));
    expect(briefing.context).toContain(FRAGILE);
    expect(briefing.notice).toContain('cannot be recorded');
    expect(agent.edit(repo.path(FRAGILE)).denial).toContain(PARTNER);
    repo.edit(FRAGILE);
    expect(agent.stop().block).toContain('not recorded');
    expect(agent.stop(true).block).toBeUndefined();
  });

  test('damaged state hides no finding', () => {
    const { repo, agent } = started();
    repo.write({
      [`${SESSIONS}/session-1.start.json`]: { formatVersion: 1, head: '--output=x', files: {} },
      [`${SESSIONS}/session-1.told.json`]: '{"form',
      '.git/workspace-miner/artifact-digest': repo.read('.git/workspace-miner/artifact-digest').slice(0, -2),
    });
    expect(agent.edit(FRAGILE).context).toContain(PARTNER);
    repo.edit(FRAGILE);
    expect(agent.stop().block).toContain(PARTNER);
  });

  test('old and surplus sessions are pruned', () => {
    const repo = project().write({ [`${SESSIONS}/old.told.json`]: '{}', [`${SESSIONS}/recent.told.json`]: '{}' });
    utimesSync(repo.path(`${SESSIONS}/old.told.json`), 0, 0);
    started('codex', repo);
    expect(readdirSync(repo.path(SESSIONS)).sort()).toEqual(['recent.told.json', 'session-1.start.json']);
    for (let index = 0; index < 300; index++) repo.write({ [`${SESSIONS}/${index}.told.json`]: '{}' });
    new Agent(repo, 'codex', { session: 'new' }).start();
    expect(readdirSync(repo.path(SESSIONS)).length).toBeLessThanOrEqual(200);
    expect(repo.exists(`${SESSIONS}/new.start.json`)).toBe(true);
  });
});

describe('the frame', () => {
  test('install writes the default; it is shown at start and before the first write of each turn', () => {
    const repo = project().write({ [SETTINGS]: { frame: true } });
    repo.cli(['install', 'claude']);
    const frame = repo.read('.agents/frame.md').trim();
    expect(frame.match(/^\d\. /gm)).toHaveLength(6);
    const { agent, briefing } = started('claude', repo);
    expect(briefing.context).toContain(frame);
    expect(agent.edit(HARMLESS).context).toContain(frame);
    expect(agent.edit(HARMLESS).output).toBeUndefined();
    agent.stop();
    expect(agent.edit(HARMLESS).context).toContain(frame);
    expect(agent.edit('.agents/frame.md').notice).toContain('.agents/frame.md');
  });

  test('a frame of the project, saved on Windows, is shown without an artifact too', () => {
    const text = Buffer.from('\ufeffOur own\r\nwords\r\n', 'utf16le');
    const repo = project().write({ [SETTINGS]: { frame: 'docs/frame.txt' }, 'docs/frame.txt': text, [ARTIFACT]: null });
    expect(new Agent(repo, 'codex').edit(HARMLESS).context).toContain('Our own\nwords');
  });

  test.each([
    ['missing', () => undefined],
    ['empty', (repo) => repo.write({ '.agents/frame.md': ' \n' })],
    ['over the limit', (repo) => repo.write({ '.agents/frame.md': 'x'.repeat(10_000) })],
    ['outside', (repo) => symlinkSync(project().path(FRAGILE), repo.path('.agents/frame.md'))],
  ])('one that is %s blocks nothing, and the person is told', (problem, arrange) => {
    const repo = project().write({ [SETTINGS]: { frame: true } });
    arrange(repo);
    const { agent, briefing } = started('codex', repo);
    expect(briefing.notice).toMatch(new RegExp(`degraded.*${problem}`));
    expect(agent.edit(HARMLESS).output).toEqual({ systemMessage: briefing.notice });
  });
});
