import { describe, expect, test } from 'vitest';
import { Lookup } from '../../src/facts/lookup.js';
import { assessChange, checkChange, generate, validateWorkspace } from '../../src/index.js';
import { scriptedRepo, times } from '../support/scripted.js';

const SETTINGS = '.agents/workspace-miner.json';
const together = (count, ...files) => times(count, () => ({ files }));
const module = (n) => `src/module${n % 400}.js`;

// What can raise an alarm is the most dormant. Then 500 commits of files that meet again now and then.
const repo = scriptedRepo([
  ...together(24, 'checkout.js', 'payment.js'),
  { message: 'Revert "Change 23"', files: ['checkout.js', 'payment.js'] },
  ...times(30, (n) => together(5, `pair${n}/left.js`, `pair${n}/right.js`)).flat(),
  ...times(500, (n) => ({ files: [module(n), module(n + 1), module(n * 7 + 100), module(n * n + 200)] })),
]);

async function within(maxBytes) {
  const { workspace } = await generate({ repo: repo.write({ [SETTINGS]: { maxBytes } }).root });
  expect(Buffer.byteLength(repo.read('.agents/workspace.json'))).toBeLessThanOrEqual(maxBytes);
  expect(validateWorkspace(workspace).errors).toEqual([]);
  return workspace;
}

function alarmsIn(workspace, paths) {
  const findings = paths.flatMap((path) => assessChange(workspace, [path]).findings);
  return findings.filter(({ partner }) => partner).map(({ path, action, partner }) => `${path} ${action} ${partner}`);
}

const whole = await within(50_000_000);
const wholeBytes = Buffer.byteLength(repo.read('.agents/workspace.json'));
const paths = Object.keys(whole.generated.fileIndex);

test('a check says when the budget may have taken the findings of a changed file', async () => {
  const notesWith = async (workspace) =>
    (await checkChange({ repo: repo.root, workspace, paths: ['pair0/left.js'] })).warnings.join();
  expect(await notesWith(whole)).not.toContain('maxBytes');
  const starved = structuredClone(whole);
  delete starved.generated.fileIndex['pair0/left.js'];
  const cut = { partners: 1, evidence: 0, listEntries: 0, files: 1, alarmingFiles: 1, rules: 0 };
  Object.assign(starved.generated.history, { allFilesIndexed: false, cut });
  expect(await notesWith(starved)).toContain('may have lost the findings of: pair0/left.js.');
});

test('with room to spare nothing is cut', () => {
  expect(whole.generated.history).not.toHaveProperty('cut');
  expect(alarmsIn(whole, paths)).toEqual(expect.arrayContaining(['checkout.js deny payment.js']));
});

test('near the budget, dormant files lose weak partners, with a count and no warning', async () => {
  const { generated } = await within(Math.round(wholeBytes * 1.3));
  expect(generated.history).toMatchObject({ allFilesIndexed: true, cut: { partners: expect.any(Number) } });
  expect(generated.warnings).toEqual(whole.generated.warnings);
  expect(generated.fileIndex[module(499)]).toEqual(whole.generated.fileIndex[module(499)]);
});

describe('over the budget', () => {
  test.each([0.6, 0.4])('at %d of the size, every warning and denial stays', async (share) => {
    const workspace = await within(Math.round(wholeBytes * share));
    expect(alarmsIn(workspace, paths)).toEqual(alarmsIn(whole, paths));
    expect(workspace.generated.warnings.at(-1)).toMatch(/leaves out [\d,]+ partners.*Every file keeps.*"maxBytes"/);
  });

  test('denials outlast warnings, and the warning counts the files that lost theirs', async () => {
    const workspace = await within(10_000);
    const alarming = (one) =>
      paths.filter((path) => one.generated.fileIndex[path]?.partners && alarmsIn(one, [path])[0]);
    expect(assessChange(workspace, ['checkout.js']).action).toBe('deny');
    const lost = alarming(whole).length - alarming(workspace).length;
    expect(workspace.generated.warnings.at(-1)).toContain(`lost the warnings or denials of ${lost} files`);
    expect(workspace.generated.history).toMatchObject({ allFilesIndexed: false, fileCount: paths.length });
    expect(repo.cli(['generate']).stdout).toContain(`: ${paths.length} files`);
  });

  test('a record that was cut is told from one with nothing to say', async () => {
    const workspace = await within(Math.round(wholeBytes * 0.4));
    const [cut, uncut] = [workspace, whole].map((one) => new Lookup(one).generated);
    const silenced = paths.filter((path) => uncut.partners(path).length > 0 && cut.partners(path).length === 0);
    expect(silenced.length).toBeGreaterThan(0);
    expect(silenced.filter((path) => !cut.isCut(path))).toEqual([]);
    expect([cut.isCut('checkout.js'), paths.some(uncut.isCut)]).toEqual([false, false]);
  });

  test('the thresholds stay, whatever was cut', async () => {
    const [all, tight] = [whole, await within(10_000)].map(({ generated }) => generated.history);
    expect(tight.gate).toEqual(all.gate);
  });
});
