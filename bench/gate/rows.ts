// Writes what the model is fitted on: one row for each candidate of a repository's last commits, whole and with a file dropped.
import { closeSync, openSync, writeFileSync, writeSync } from 'node:fs';
import { Content } from '../../src/content/content.js';
import { rulesOf } from '../../src/gate/assess.js';
import { interrupts } from '../../src/gate/findings.js';
import { caseFor, weigh } from '../../src/gate/with-content.js';
import { withHistory } from '../../src/generate/with-history.js';
import { replayed } from '../../src/replay/calibrate.js';
import { withOneDropped } from '../../src/replay/figures.js';
import { trialsOf } from '../../src/replay/trials.js';

/** A row's kind. The first three stand for a commit or a dropped file, and have no features. */
const KIND = { commit: 0, dropped: 1, droppedAndRanked: 2, whole: 3, forgotten: 4, beside: 5 };
/** What a warning would rest on. 0 is for a candidate that cannot be warned of. */
const BASIS = { clue: 1, habit: 2, ground: 3 };
const MAX_DROPPED = 6;

const [repo, out, count] = process.argv.slice(2);

await withHistory({ repo, cache: false }, async ({ repository, signals, mineAt }) => {
  const { history, activity, context } = signals;
  const commits = [...activity.used.subarray(-Number(count))];
  const { policy, exceptions } = rulesOf((await mineAt(history.size - 1)).workspace);
  const known = new Map(replayed(signals, commits).map(({ evidence }, at) => [commits[at], evidence]));
  const content = await Content.open(repository, context, undefined);
  const file = openSync(`${out}.rows`, 'w');
  let names = [];
  let rows = [];
  for await (const { commit, change, evidence } of trialsOf(repository, content, history, commits)) {
    const rules = { evidence: known.get(commit), policy, exceptions };
    const add = (kind, weight, flag, candidate) =>
      rows.push([commit, kind, weight, Number(flag), ...(candidate?.features.values ?? [])]);
    const mayWarn = (weighed, candidate) => BASIS[caseFor(candidate, weighed, exceptions)?.basis] ?? 0;
    const whole = await weigh(change, rules, evidence);
    const alarms = whole.certain.filter(({ action }) => interrupts(action));
    add(KIND.commit, 1, alarms.length > 0);
    for (const candidate of whole.scored) add(KIND.whole, 1, mayWarn(whole, candidate), candidate);
    if (whole.scored.length > 0) names = whole.scored[0].features.names();

    const all = [...withOneDropped(change)];
    const some = all.map((_, at) => all[(at + commit) % all.length]).slice(0, MAX_DROPPED);
    for (const [at, { dropped, rest }] of some.entries()) {
      const weighed = await weigh(rest, rules, evidence);
      const isNamed = weighed.certain.some(({ partner, action }) => partner === dropped && interrupts(action));
      add(at === 0 ? KIND.droppedAndRanked : KIND.dropped, 1 / some.length, isNamed);
      for (const candidate of weighed.scored) {
        if (candidate.path === dropped) add(KIND.forgotten, 1 / some.length, mayWarn(weighed, candidate), candidate);
        else if (at === 0) add(KIND.beside, 1, false, candidate);
      }
    }
    if (names.length === 0) continue;
    const table = new Float32Array(rows.length * (4 + names.length));
    for (const [at, row] of rows.entries()) table.set(row, at * (4 + names.length));
    writeSync(file, table);
    rows = [];
  }
  closeSync(file);
  writeFileSync(`${out}.json`, JSON.stringify(names));
});
