// The baseline: BM25 over the whole text of every file but the tests, with the terms that `plan` uses.
import { textOf } from '../../src/change/texts.js';
import { languageOf } from '../../src/facts/file-names.js';
import { termsIn } from '../../src/facts/terms.js';
import { Git } from '../../src/git/git.js';
import { best, rarity, saturated } from '../../src/plan/scores.js';
import { roleFinder } from '../../src/signals/roles.js';

function countsOf(text) {
  const [terms, counts] = [termsIn(text), new Map()];
  for (const { id } of terms) counts.set(id, (counts.get(id) ?? 0) + 1);
  return { counts, length: terms.length };
}

function firstFive(query, files) {
  const average = files.reduce((sum, { length }) => sum + length, 0) / files.length;
  const scores = new Float64Array(files.length);
  for (const [id, times] of query.counts) {
    const holders = [...files.keys()].filter((at) => files[at].counts.has(id));
    const worth = rarity(holders.length, files.length) * (1 + Math.log(times));
    for (const at of holders) scores[at] += worth * saturated(files[at].counts.get(id), files[at].length / average);
  }
  return best(scores, 5).map((at) => files[at].path);
}

/** Gives the first five of all files, and of the code alone. */
export function keywordSearch(repo) {
  const [git, roleOf] = [new Git(repo), roleFinder()];
  let read = new Map();
  return async ({ text, base }) => {
    const tree = [...(await git.blobsAt(base))].filter(([path]) => roleOf(path) !== 'test');
    read = new Map(tree.map(([, blob]) => [blob, read.get(blob)]));
    const unread = [...read.keys()].filter((blob) => !read.get(blob));
    await git.read(unread, (bytes, at) => read.set(unread[at], countsOf(textOf(bytes).text ?? '')));
    const files = tree.map(([path, blob]) => ({ path, ...read.get(blob) }));
    const code = files.filter(({ path }) => languageOf(path));
    return { all: firstFive(countsOf(text), files), code: firstFive(countsOf(text), code) };
  };
}
