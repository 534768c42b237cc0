import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mined, streamed } from '../support/mining.js';
import { buildHistory, randomSteps } from '../support/random-history.js';
import { scriptedRepo } from '../support/scripted.js';

function landingOrder(commits, tip, order = []) {
  if (order.includes(tip)) return order;
  for (const parent of commits[tip].parents) landingOrder(commits, parent, order);
  order.push(tip);
  return order;
}

function wilson(hits, trials) {
  const z = 1.28;
  return (hits + (z * z) / 2 - z * Math.sqrt((hits * (trials - hits)) / trials + (z * z) / 4)) / (trials + z * z);
}

/** docs/artifact.md, followed slowly over the true identities. */
function naivePartners(id, commits, paths) {
  const own = commits.filter(({ touched }) => touched.includes(id)).reverse();
  const weighed = own.map(({ touched }, age) => ({
    touched,
    weight: 0.5 ** (age / 24) * Math.min(1, 5 / touched.length),
  }));
  const sum = (some) => some.reduce((total, { weight }) => total + weight, 0);
  return [...paths].flatMap(([other, path]) => {
    const shared = weighed.filter(({ touched }) => touched.includes(other));
    if (other === id || shared.length === 0) return [];
    const prior = path.split('/').at(-1) === paths.get(id).split('/').at(-1) ? 1 : 0;
    const exact = wilson(sum(shared) + prior, sum(weighed) + prior);
    if (shared.length === 1 && exact < 0.02) return [];
    const strength = Math.round(100 * exact) / 100;
    return [{ path, strength, count: shared.length }];
  });
}

test('random branching histories agree with a naive reference, for both engines and any concurrency', async () => {
  const seen = { renames: 0, merges: 0, partners: 0 };
  const property = fc.asyncProperty(randomSteps, fc.integer({ min: 1, max: 6 }), async (steps, concurrency) => {
    const { commits, tip } = buildHistory(steps);
    const repo = scriptedRepo(commits);
    const rev = repo.oids[tip];
    const order = landingOrder(commits, tip);

    const stream = await streamed(repo, { rev, concurrency });
    expect(stream.map(({ oid }) => oid)).toEqual(order.map((index) => repo.oids[index]));
    expect(await streamed(repo, { rev, engine: 'embedded' })).toEqual(stream);
    const result = await mined(repo, { rev, concurrency });
    expect(JSON.stringify(await mined(repo, { rev, engine: 'embedded' }))).toBe(JSON.stringify(result));

    const ordered = order.map((index) => commits[index]);
    const paths = new Map([...commits[tip].state].filter(([, { path }]) => path).map(([id, { path }]) => [id, path]));
    expect(Object.keys(result.fileIndex).sort()).toEqual([...paths.values()].sort());
    for (const [id, path] of paths) {
      const { changeCount, aiModificationCount, partners = [] } = result.fileIndex[path];
      const own = ordered.filter(({ touched }) => touched.includes(id));
      expect([path, changeCount]).toEqual([path, own.length]);
      expect(aiModificationCount).toBe(own.filter(({ message }) => message.includes('Claude')).length);
      const expected = naivePartners(id, ordered, paths).sort((a, b) => b.strength - a.strength);
      expect(partners.map(({ strength }) => strength)).toEqual(expected.slice(0, 5).map(({ strength }) => strength));
      expect(expected).toEqual(
        expect.arrayContaining(partners.map(({ commits: _, separate: __, ...partner }) => partner)),
      );
      seen.partners += partners.length;
    }
    seen.renames += stream.flatMap(({ changes }) => changes).filter(({ from }) => from).length;
    seen.merges += stream.filter(({ parents }) => parents.length > 1).length;
  });
  await fc.assert(property, { seed: 2, endOnFailure: true, numRuns: Number(process.env.PROPERTY_RUNS ?? 25) });
  for (const count of Object.values(seen)) expect(count).toBeGreaterThan(50);
});
