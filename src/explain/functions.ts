// Which functions the recent edits of some files fell in, and which other files went with each.

import type { Content } from '../change/texts.js';
import { BlobTexts } from '../facts/blob-texts.js';
import { firstParent, oidOf } from '../history/table.js';
import { remembered } from '../model/remembered.js';
import { compareText } from '../model/text.js';
import type { OpenHistory } from '../replay/checkpoints.js';
import type { Signals } from '../signals/signals.js';
import { usedCommits } from './commits.js';
import { type Companion, companionsAmong, LEAST_SHARED, sourcesIn } from './companions.js';
import { ownersOf, type Place, placesEdited } from './places.js';

const MAX_COMMITS = 40;
const MAX_FUNCTIONS = 8;
const MAX_PARTNERS = 3;
/** A file goes with a function when it was in this share of the function's commits. */
const LEAST_SHARE = 1 / 3;

export interface Functions {
  /** How many of the newest commits were read. */
  commits: number;
  /** Edits among them of a binary or very large text, or of one that this clone lacks. */
  unread: number;
  /** A name is that of a function, or of a class, key or heading where the edit lay in no function. */
  busiest: { name: string; path: string; changes: number; partners: Companion[] }[];
}

interface Edit {
  commit: number;
  file: number;
  before: string;
  after: string;
}

/** Newest first. The commit that adds a file says nothing of its parts. */
async function editsIn({ repository, signals: { history } }: OpenHistory, commits: number[], files: readonly number[]) {
  const diffs = await repository.engine.diff(
    commits.map((commit) => ({ oid: oidOf(history, commit), parents: [oidOf(history, firstParent(history, commit))] })),
  );
  return commits.flatMap((commit, at) => {
    const changeAt = (row: number) => diffs[at].changes.find(({ path }) => path === history.paths[row]);
    const edits: Edit[] = [];
    for (let change = history.changeStart[commit]; change < history.changeStart[commit + 1]; change++) {
      const [file, path, from] = [history.file[change], history.path[change], history.from[change]];
      if (!files.includes(file) || diffs[at].irregular?.has(history.paths[path])) continue;
      const [before, after] = [changeAt(from < 0 ? path : from)?.before, changeAt(path)?.after];
      if (before && after) edits.push({ commit, file, before, after });
    }
    return edits;
  });
}

function holdsName(text: string, name: string): boolean {
  let at = text.indexOf(name);
  while (at >= 0 && /\w/.test(text.charAt(at + name.length))) at = text.indexOf(name, at + 1);
  return at >= 0;
}

/** What a file's latest text calls a place: with its owner where several have a function of that name. */
function namerOf(latest: string): (place: Place) => string | undefined {
  const ownersNow = remembered((name: string) => ownersOf(latest, name));
  return ({ name, owner }) => {
    // What has since been removed or renamed is of no use to the reader.
    if (!holdsName(latest, name)) return undefined;
    if (!owner || ownersNow(name).size < 2) return name;
    return ownersNow(name).has(owner) ? `${owner}.${name}` : undefined;
  };
}

function partnersOf(signals: Signals, path: string, commits: readonly number[]): Companion[] {
  return companionsAmong(commits.flatMap((commit) => sourcesIn(signals, commit)))
    .filter((other) => other.path !== path && other.count >= Math.max(LEAST_SHARED, LEAST_SHARE * commits.length))
    .slice(0, MAX_PARTNERS);
}

export async function busiestFunctions(opened: OpenHistory, files: readonly number[]): Promise<Functions> {
  const { repository, signals } = opened;
  const { history } = signals;
  const commits = usedCommits(signals, files)
    .filter((commit) => firstParent(history, commit) >= 0)
    .slice(-MAX_COMMITS)
    .reverse();
  const edits = commits.length > 0 ? await editsIn(opened, commits, files) : [];
  const contents = await new BlobTexts(repository).all(edits.flatMap(({ before, after }) => [before, after]));
  const namers = new Map<number, (place: Place) => string | undefined>();
  const places = new Map<string, { name: string; path: string; commits: number[] }>();
  let unread = 0;
  for (const { commit, file, ...blobs } of edits) {
    const [before, after] = [blobs.before, blobs.after].map((blob) => contents.get(blob) as Content);
    if (!('text' in before && 'text' in after)) {
      unread++;
      continue;
    }
    const nameOf = namers.get(file) ?? namerOf(after.text);
    namers.set(file, nameOf);
    const edited = placesEdited(history.lastPath[file], { before: before.text, after: after.text });
    for (const name of new Set(edited.flatMap((place) => nameOf(place) ?? []))) {
      const place = places.get(`${file} ${name}`) ?? { name, path: history.lastPath[file], commits: [] };
      place.commits.push(commit);
      places.set(`${file} ${name}`, place);
    }
  }
  const busiest = [...places.values()]
    .sort((a, b) => b.commits.length - a.commits.length || b.commits[0] - a.commits[0] || compareText(a.name, b.name))
    .slice(0, MAX_FUNCTIONS)
    .map(({ name, path, commits: own }) => ({
      name,
      path,
      changes: own.length,
      partners: partnersOf(signals, path, own),
    }));
  return { commits: commits.length, unread, busiest };
}
