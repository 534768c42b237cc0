// Writes what the model is fitted on: one row for each candidate of a repository's drafts, and of its last landed
// changes of several files, whole and with a file dropped.
import { closeSync, openSync, writeFileSync, writeSync } from 'node:fs';
import { FactReader } from '../../src/facts/reader.js';
import { knownFrom } from '../../src/gate/assess.js';
import { gatherFacts } from '../../src/gate/with-repository.js';
import { withHistory } from '../../src/generate/with-history.js';
import { oidOf } from '../../src/history/table.js';
import { findDrafts } from '../../src/replay/drafts.js';
import { withOneDropped } from '../../src/replay/figures.js';
import { changesOf } from '../../src/replay/trials.js';

const KIND = { whole: 0, dropped: 1, draft: 2 };

const [repo, out, landedCount, draftCount] = process.argv.slice(2);

await withHistory({ repo }, async ({ repository, signals: { history, context }, mineAt }) => {
  // The score reads nothing from the artifact.
  const known = { ...knownFrom((await mineAt(0)).workspace), minedAt: null };
  const reader = await FactReader.forReplay(repository, context);
  const landed = (await reader.landed.upTo(oidOf(history, history.size - 1), Number(landedCount)))
    .filter(({ isUsed, parents, files }) => isUsed && parents.length > 0 && files.length > 3)
    .map(({ commit, parents }) => ({ base: parents[0], tip: commit }))
    .reverse();
  const file = openSync(`${out}.rows`, 'w');
  let [names, cases] = [[], 0];
  // A row is its case, the case's kind, whether the file was wanted, and the features. A case starts with an empty one.
  const write = (kind, suggestions, wanted) => {
    if (suggestions.length === 0) return;
    names = suggestions[0].featureNames();
    const rows = suggestions.map(({ path, features }) => [cases, kind, Number(wanted.includes(path)), ...features]);
    const head = [cases++, kind, -1 - Number(wanted.length > 0), ...names.map(() => 0)];
    writeSync(file, Float32Array.from([head, ...rows].flat()));
  };
  for await (const [{ base, tip }, change] of changesOf(reader, landed)) {
    const { rank, ranking } = await gatherFacts(reader, change, known, base);
    const drops = withOneDropped(change);
    const turn = Number.parseInt(tip.slice(0, 6), 16);
    if (turn % 8 === 0) write(KIND.whole, ranking.suggestions(), []);
    const some = drops.map((_, at) => drops[((turn >> 4) + at) % drops.length]).slice(0, drops.length > 3 ? 2 : 1);
    for (const { dropped, rest } of some) write(KIND.dropped, rank(rest.files).suggestions(), [dropped]);
  }
  const drafts = (await findDrafts(repository, history, Number(draftCount))).filter(({ later }) => later.length > 0);
  for await (const [{ base, later }, change] of changesOf(reader, drafts))
    write(KIND.draft, (await gatherFacts(reader, change, known, base)).ranking.suggestions(), later);
  closeSync(file);
  writeFileSync(`${out}.json`, JSON.stringify(names));
});
