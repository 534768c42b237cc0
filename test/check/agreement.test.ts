// One change, given to every consumer of the gate.
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { policyOf } from '../../src/gate/policy.js';
import { withHistory } from '../../src/generate/with-history.js';
import { assessChange, checkChange, generate } from '../../src/index.js';
import { replayed } from '../../src/replay/calibrate.js';
import { Replay } from '../../src/replay/replay.js';
import { Agent, updating, withClients } from '../agents/project.js';
import { cliPath } from '../support/cli.js';
import { scriptedRepo, times } from '../support/scripted.js';

const FILES = times(8, (n) => `src/file${n}.js`);
const someFiles = (maxLength) => fc.subarray(FILES, { minLength: 1, maxLength });
const scenario = fc.record({
  habits: fc.array(fc.tuple(fc.subarray(FILES, { minLength: 2, maxLength: 3 }), fc.boolean()), {
    minLength: 2,
    maxLength: 3,
  }),
  noise: fc.array(someFiles(2), { maxLength: 4 }),
  silence: fc.array(fc.subarray(FILES, { minLength: 2, maxLength: 2 }), { maxLength: 2 }),
  others: someFiles(1),
  whole: fc.boolean(),
});

const alarmsOf = ({ action, assessments }) => [
  action.replace('annotate', 'none'),
  [...new Set(assessments.flatMap((one) => one.missingPartners))].sort(),
];
const omittedIn = (texts, changed) => FILES.filter((file) => !changed.includes(file) && texts.join().includes(file));

async function askServer(repo, paths) {
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [cliPath, 'mcp'], cwd: repo.root }));
  const { structuredContent } = await client.callTool({ name: 'workspace_assess_change', arguments: { paths } });
  await client.close();
  return structuredContent;
}

test('every form of check, both hooks, MCP, checkChange and the replay agree', async () => {
  const seen = new Set();
  const agrees = async ({ habits, noise, silence, others, whole }) => {
    const steady = habits.flatMap(([files, broke]) =>
      times(12, (n) => ({ files, message: broke && n === 9 ? 'hotfix: a fault' : undefined })),
    );
    const repo = scriptedRepo([{ files: FILES }, ...noise.map((files) => ({ files })), ...steady]);
    repo.git('reset', '-q', '--hard');
    withClients(repo).commit('Set up', { '.agents/workspace-miner.json': { silence } });
    const { workspace } = await generate({ repo: repo.root });
    repo.commit('Add the artifact');
    const changed = [...new Set(whole ? habits.flatMap(([files]) => files) : [habits[0][0][0], ...others])];
    const expected = alarmsOf(assessChange(workspace, changed));
    const [action, omitted] = expected;
    seen.add(action);

    const [codex, claude] = ['codex', 'claude'].map((client) => new Agent(repo, client, { session: client }));
    claude.start();
    const before = codex.patch(updating(...changed));
    expect(before.denial !== undefined).toBe(action === 'deny');
    if (action !== 'deny') expect(omittedIn([before.context], changed)).toEqual(omitted);

    const checked = async (options) => alarmsOf(await checkChange({ repo: repo.root, ...options }));
    const printed = (args, input) => alarmsOf(repo.cli(['check', '--json', ...args], { input }).json());
    const answers = { named: await checked({ paths: changed }) };
    repo.edit(...changed);
    const patch = repo.git('diff');
    Object.assign(answers, {
      workTree: printed([]),
      list: printed(['--stdin'], changed.join('\n')),
      mine: await checked({ mine: true }),
      server: alarmsOf(await askServer(repo, changed)),
    });
    const stops = [claude.stop(), claude.stop(true)];
    expect(
      omittedIn(
        stops.flatMap(({ block, notice }) => [block, notice]),
        changed,
      ),
    ).toEqual(omitted);
    if (action === 'deny') expect(stops[0].block).toBeDefined();

    repo.git('add', '-A');
    answers.staged = await checked({ staged: true });
    const commit = repo.commit('The change');
    Object.assign(answers, { base: await checked({ base: 'HEAD~1' }), commit: printed(['--commit', commit]) });
    answers.replay = await withHistory({ repo: repo.root }, async ({ signals }) => {
      const { settings } = signals.context;
      const { change, ruleAt } = replayed(
        new Replay(signals),
        signals.history.size - 1,
        settings,
        policyOf(settings, String),
      );
      const verdict = ruleAt(workspace.generated.history.gate).judge(change);
      return [verdict.action, [...new Set(verdict.named)].sort()];
    });
    repo.git('reset', '-q', '--hard', 'HEAD~1');
    answers.patch = await checked({ patch });
    expect(answers).toEqual(Object.fromEntries(Object.keys(answers).map((form) => [form, expected])));
  };
  await fc.assert(fc.asyncProperty(scenario, agrees), { seed: 4, numRuns: 6, endOnFailure: true });
  expect([...seen].sort()).toEqual(['deny', 'none', 'warn']);
});
