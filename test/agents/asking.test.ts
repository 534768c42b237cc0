import { expect, test, vi } from 'vitest';
import { assessInTime } from '../../src/agents/assess.js';
import { answerHook } from '../../src/agents/hooks/answer.js';
import { changeAssessment } from '../../src/agents/mcp/change-answers.js';
import { namedChange } from '../../src/change/change-set.js';
import { assessInRepository } from '../../src/check/in-repository.js';
import { assessByArtifact, openGate } from '../../src/check/open.js';
import { locateWorkTree } from '../../src/git/locate.js';
import { FRAGILE, HARMLESS, PARTNER, project, SETTINGS } from './project.js';

vi.mock('../../src/check/in-repository.js', () => ({ assessInRepository: vi.fn() }));

const NOTE = 'This clone is shallow.';
const PLACE = { kind: 'removed-name', path: 'docs/guide.md', line: 41, text: 'hideBanner' };
const PAIR = { kind: 'co-change', path: HARMLESS, source: 'mined', count: 3, changeCount: 4 };

function finding(reason) {
  const warning = {
    code: 'leftover-name',
    path: HARMLESS,
    partner: 'docs/guide.md',
    action: 'warn',
    reasons: [reason],
  };
  assessInRepository.mockImplementation(async (gate, change) => {
    const known = assessByArtifact(gate, change);
    return { ...known, findings: [...known.findings, warning], level: 'repository', notes: [NOTE] };
  });
}

async function stop({ root }, fields = {}) {
  const event = Buffer.from(JSON.stringify({ hook_event_name: 'Stop', session_id: 'one', cwd: root, ...fields }));
  return JSON.parse(
    (await answerHook(
      'codex',
      () => event,
      () => import('../../src/agents/hooks/start-or-stop.js'),
    )) ?? '{}',
  );
}

test('an agent is asked once about a warning that shows a place, and the person gets the caution', async () => {
  finding(PLACE);
  const repo = project().edit(HARMLESS);
  expect((await stop(repo)).reason).toMatch(/may have missed.*docs\/guide\.md:41 still names hideBanner.*shallow/s);
  expect(await stop(repo)).toEqual({ systemMessage: expect.stringContaining(NOTE) });
  expect(await stop(repo)).toEqual({});
});

test('a denial and a question share one block', async () => {
  finding(PLACE);
  expect((await stop(project().edit(HARMLESS, FRAGILE))).reason).toMatch(/fragile file.*lib\/b\.js.*hideBanner/s);
});

test.each([
  ['a pair of which the agent heard at its edit', PAIR, {}, {}],
  ['the setting', PLACE, { askAtStop: false }, {}],
  ['a stop that was blocked already', PLACE, {}, { stop_hook_active: true }],
])('nothing is asked, given %s', async (_, reason, settings, fields) => {
  finding(reason);
  expect(
    (
      await stop(
        project()
          .write({ [SETTINGS]: settings })
          .edit(HARMLESS),
        fields,
      )
    ).decision,
  ).toBeUndefined();
});

test('MCP passes on the level and the cautions', async () => {
  finding(PLACE);
  const { text, result } = await changeAssessment(locateWorkTree(project().root), [HARMLESS]);
  expect([text.includes(NOTE), result.cautions.at(-1), result.level]).toEqual([true, NOTE, 'repository']);
});

test('when reading the repository takes too long, the denial still comes', async () => {
  const deadline = new AbortController();
  assessInRepository.mockImplementation(async (_, __, { signal }) => {
    deadline.abort();
    signal.throwIfAborted();
  });
  const result = await assessInTime(
    await openGate(project().root),
    namedChange([FRAGILE], () => true),
    deadline.signal,
  );
  expect(result).toMatchObject({ level: 'artifact', assessments: [{ action: 'deny', missingPartners: [PARTNER] }] });
  expect(result.notes).toEqual([expect.stringContaining('too long')]);
});
