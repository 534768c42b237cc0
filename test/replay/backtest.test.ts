import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { FLOORS } from '../../src/facts/recorded.js';
import { policyOf } from '../../src/gate/policy.js';
import { withHistory } from '../../src/generate/with-history.js';
import { assessChange, generate } from '../../src/index.js';
import { replayed } from '../../src/replay/calibrate.js';
import { areaUnderCurve } from '../../src/replay/fragility-backtest.js';
import { Replay } from '../../src/replay/replay.js';
import { mined } from '../support/mining.js';
import { scriptedRepo, times } from '../support/scripted.js';
import { shopHistory } from '../support/shop.js';

const pair = (n) => [`src/left${n}.js`, `src/right${n}.js`];
const steady = (count) => times(count, (n) => ({ files: pair(n % 5) }));
const backtest = (repo) => repo.cli(['backtest', '--json']).json();

/** The shares of the last 200 commits that the artifact's thresholds deny and interrupt. */
async function underThresholds(repo) {
  const { gate } = (await mined(repo)).history;
  const actions = await withHistory({ repo: repo.root }, async ({ signals }) => {
    const [{ settings }, replay] = [signals.context, new Replay(signals)];
    return Array.from(signals.activity.used.subarray(-200), (commit) => {
      const { change, ruleAt } = replayed(replay, commit, settings, policyOf(settings, String));
      return ruleAt(gate).judge(change).action;
    });
  });
  const share = (...wanted) => actions.filter((action) => wanted.includes(action)).length / actions.length;
  return { gate, deny: share('deny'), alarm: share('warn', 'deny') };
}

describe('calibration', () => {
  // Every fourth change of a fragile file omits its partner, so the floors would deny a quarter of all commits.
  const sloppy = scriptedRepo(
    times(800, (n) => ({ message: 'hotfix: again', files: pair(n % 5).slice(0, n % 4 ? 2 : 1) })),
  );

  test('a short history uses the floors and says so', async () => {
    const { history, warnings } = await mined(shopHistory());
    expect(history.gate).toEqual({ warn: 0.6, deny: 0.6, calibrated: false });
    expect(warnings.join()).toContain('uncalibrated');
  });

  test('a commit that is passed over as owing nothing is one that the floors do not interrupt', async () => {
    const files = fc.array(fc.nat(5), { minLength: 1, maxLength: 2 });
    const commits = fc.sample(fc.tuple(files, fc.nat(9)), { seed: 3, numRuns: 300 }).map(([numbers, chance]) => ({
      files: [...new Set(numbers)].flatMap((n) => pair(n).slice(0, chance < 2 * n ? 2 : 1)),
    }));
    const seen = await withHistory({ repo: scriptedRepo(commits).root }, async ({ signals }) => {
      const [{ settings }, replay] = [signals.context, new Replay(signals)];
      return Array.from(signals.activity.used, (commit) => {
        const mayOwe = replay.mayOweFiles(commit);
        const { change, ruleAt } = replayed(replay, commit, settings, policyOf(settings, String));
        return `${mayOwe} ${ruleAt(FLOORS).judge(change).action}`;
      });
    });
    expect(new Set(seen)).toEqual(new Set(['false none', 'true none', 'true warn']));
  });

  test('a history without false alarms stays at the floors', async () => {
    const { history } = await mined(scriptedRepo(steady(400)));
    expect(history.gate).toEqual({ warn: 0.6, deny: 0.6, calibrated: true });
    expect(history).not.toHaveProperty('backtest');
  });

  test('thresholds rise until the budgets hold, and wider budgets let them fall', async () => {
    const { gate, deny, alarm } = await underThresholds(sloppy);
    expect(gate.warn).toBeGreaterThan(0.6);
    expect(deny).toBeLessThanOrEqual(0.01);
    expect(alarm).toBeLessThanOrEqual(0.1);
    const wide = await underThresholds(
      sloppy.write({ '.agents/workspace-miner.json': { alarmBudget: 0.5, denyBudget: 1 } }),
    );
    expect(wide.gate.warn).toBe(0.6);
    expect(wide.alarm).toBe(0.25);
  });

  test('the deny threshold rises by itself, until the fragile files of this history are spared', async () => {
    const denied = async (denyBudget) => {
      const repo = sloppy.write({ '.agents/workspace-miner.json': { alarmBudget: 1, denyBudget } });
      const { workspace } = await generate({ repo: repo.root, write: false });
      const { gate, deny } = await underThresholds(repo);
      return [gate.warn, gate.deny > 0.6, deny > 0.05, assessChange(workspace, ['src/left0.js']).action];
    };
    expect(await denied(0.01)).toEqual([0.6, true, false, 'warn']);
    expect(await denied(1)).toEqual([0.6, false, true, 'deny']);
  });

  test('a silenced pair counts for nothing, however it is spelt', async () => {
    const silence = times(5, (n) => pair(n).map((path) => `./${path}`));
    const { gate } = (await mined(sloppy.write({ '.agents/workspace-miner.json': { silence } }))).history;
    expect([gate.warn, gate.deny]).toEqual([0.6, 0.6]);
  });

  test('warnings about fragile files count as alarms once the settings ask for them', async () => {
    const repo = scriptedRepo(times(240, (n) => ({ message: 'hotfix: again', files: pair(n % 5) })));
    const alarms = async () => [(await underThresholds(repo)).alarm, backtest(repo).rules.gate.alarm];
    expect(await alarms()).toEqual([0, 0]);
    repo.write({ '.agents/workspace-miner.json': { warnOnFragile: true } });
    expect(await alarms()).toEqual([1, 1]);
  });
});

describe('the whole change', () => {
  const others = times(4, (n) => `src/left${n + 1}.js`);
  const scattered = async (...more) => {
    const { workspace } = await generate({ repo: scriptedRepo([...steady(150), ...more]).root, write: false });
    const missing = (paths) => assessChange(workspace, paths).assessments[0];
    return [
      missing(['src/left0.js']),
      missing(['src/left0.js', ...others, ...others.map((path) => path.replace('left', 'right'))]),
    ];
  };

  test('files that do not name a partner weaken a warning', async () => {
    const [alone, among] = await scattered(...times(5, () => ({ files: ['src/left0.js'] })));
    expect([alone.missingPartners, among.missingPartners]).toEqual([['src/right0.js'], []]);
  });

  test('but never a denial', async () => {
    const [alone, among] = await scattered({ message: 'hotfix: a fault', files: pair(0) });
    expect([alone.action, among.action]).toEqual(['deny', 'deny']);
  });
});

describe('backtest', () => {
  test('gives the figures beside the baselines', () => {
    const repo = scriptedRepo(steady(300));
    const perfect = { commits: 200, alarm: 0, caught: 1, top3: 1, top5: 1 };
    expect(backtest(repo).rules).toEqual({
      checkpoints: 3,
      artifactAlone: { ...perfect, deny: 0 },
      byRule: expect.arrayContaining([{ code: 'leftover-name', denied: 0, warned: 0, annotated: 0 }]),
      gate: { ...perfect, deny: 0 },
      codeMaat: perfect,
      rose: perfect,
    });
    expect(repo.cli(['backtest', '--rev', 'HEAD~100']).stdout).toMatch(
      /workspace-miner +0\.0% +0\.0% +100\.0% +100\.0% +100\.0%\ncode-maat/,
    );
  });

  test('counts a merged pull request once, and gives a row for each rule', () => {
    const request = [{ files: [pair(0)[0]] }, { files: ['a.txt'] }, { parents: [199, 201], files: [pair(0)[0]] }];
    const { stdout } = scriptedRepo([...steady(200), ...request]).cli(['backtest', '--list']);
    expect(stdout).toContain('The gate on 100 landed changes');
    expect(stdout).toMatch(/^omitted-partner +0 +1 +0$/m);
    expect(stdout).toContain('warn [omitted-partner] src/left0.js: Omits src/right0.js');
  });

  test('learns nothing from the commits that it tests', () => {
    const apart = times(100, (n) => ({ files: [pair(n % 5)[n % 2]] }));
    const { rules } = backtest(scriptedRepo([...apart, ...steady(100)]));
    for (const rule of ['artifactAlone', 'codeMaat', 'rose'])
      expect(rules[rule]).toMatchObject({ commits: 100, caught: 0, top3: 0 });
    // Each pair meets only once, so there is nothing to catch unless a commit sees itself or a later one.
    const strangers = times(100, (n) => ({
      files: [`src/${'abcdefghij'[n % 10].repeat(4)}.js`, `lib/${'klmnopqrst'[Math.floor(n / 10)].repeat(4)}.js`],
    }));
    const blank = (commits) =>
      commits.map(({ files }, n) => ({
        files: Object.fromEntries(files.map((file) => [file, `${n % 97} ${Math.floor(n / 97)}\n`])),
      }));
    const alone = times(100, (n) => ({ files: [strangers[n].files[n % 2]] }));
    expect(backtest(scriptedRepo(blank([...alone, ...strangers]))).rules.gate).toMatchObject({
      commits: 100,
      caught: 0,
    });
  });

  test('a checkpoint is mined exactly as if nothing had come after it', async () => {
    const later = [
      { message: 'Revert "Change 449"', files: pair(4) },
      { files: { 'src/left0.js': null, 'moved.js': 'edit 445 of src/left0.js\n' } },
    ];
    const repo = scriptedRepo([...steady(450), ...later]);
    const { workspace } = await withHistory({ repo: repo.root }, ({ mineAt }) => mineAt(449));
    expect({ ...workspace.generated, generatedAt: undefined, health: workspace.health }).toEqual(
      await mined(repo, { rev: 'HEAD~2' }),
    );
  });

  test('sets fragility beside commit count, where only the busy files of today get fixes', () => {
    const day = (n) => 1_600_000_000 + n * 86_400;
    const longAgo = times(200, (n) => ({ time: day(n), files: [`src/old${n % 2}.js`] }));
    const lately = times(40, (n) => ({
      time: day(3000 + n * 20),
      message: 'fix: a crash',
      files: [`src/new${n % 2}.js`],
    }));
    const { auc } = backtest(scriptedRepo([...longAgo, ...lately]));
    expect([auc.dates.length, auc.fragility > 0.6, auc.changeCount]).toEqual([3, true, 0]);
  });

  test('says when the history is too short', () => {
    const repo = shopHistory();
    expect(backtest(repo)).toEqual({ complete: true, rules: null, auc: null });
    expect(repo.cli(['backtest']).stdout).toContain('too short');
  });

  test('gives no figures when the settings leave no commit to try', () => {
    const repo = scriptedRepo(steady(250)).write({ '.agents/workspace-miner.json': { exclude: ['src'] } });
    expect(backtest(repo).rules).toBeNull();
  });

  test('ties count half in the AUC', () => {
    const cases = [
      [1, false],
      [2, false],
      [2, true],
      [3, true],
    ].map(([score, positive]) => ({ score, positive }));
    expect(areaUnderCurve(cases)).toBe(3.5 / 4);
  });
});
