import type { Report, ReportFile, ReportPair } from '../report-model.js';

export interface Pair extends Omit<ReportPair, 'ends'> {
  ends: [ReportFile, ReportFile];
  /** Its files lie in different packages. */
  crosses: boolean;
}

export interface Cluster {
  members: ReportFile[];
  /** Every pair of a member, also with a file of another cluster. */
  pairs: Pair[];
  /** Only the pairs that the reader asked for are left. */
  isFiltered?: boolean;
}

function concernOf({ score = 0, fragile }: ReportFile): number {
  return score + (fragile ? 0.25 : 0);
}

function concernOfAll({ members }: Cluster): number {
  // Squares, so that a few busy files outrank many dormant ones.
  return members.reduce((sum, file) => sum + concernOf(file) ** 2, 0);
}

export function pairsOf({ files, pairs }: Report): Pair[] {
  return pairs.map((pair) => {
    const [a, b] = pair.ends.map((end) => files[end]);
    return { ...pair, ends: [a, b], crosses: !pair.tooling && a.home !== b.home };
  });
}

/** The clusters of two files or more, those that most deserve a look first. */
export function clustersOf(files: ReportFile[], pairs: Pair[]): Cluster[] {
  const clusters: Cluster[] = [];
  for (const file of files) {
    if (file.cluster === undefined) continue;
    clusters[file.cluster] ??= { members: [], pairs: [] };
    clusters[file.cluster].members.push(file);
  }
  for (const pair of pairs) {
    for (const number of new Set(pair.ends.map(({ cluster }) => cluster))) clusters[number as number].pairs.push(pair);
  }
  return clusters.filter(({ members }) => members.length > 1).sort((a, b) => concernOfAll(b) - concernOfAll(a));
}

/** Of the members that are in one of its pairs. */
export function leaderOf({ members, pairs }: Cluster): ReportFile {
  const paired = new Set(pairs.flatMap(({ ends }) => ends));
  return members
    .filter((file) => paired.has(file))
    .reduce((best, file) => (concernOf(file) > concernOf(best) ? file : best));
}

/**
 * Up to `limit` files, grown from `first` along the pairs that matter most, so that what is shown hangs together.
 * Each stands below the file that it joined by, which keeps the arcs short.
 */
export function rowsFrom(first: ReportFile, pairs: Pair[], limit: number): ReportFile[] {
  const rows = [first];
  const shown = new Set(rows);
  const pull = ({ ends: [a, b], weight }: Pair): number => weight + concernOf(shown.has(a) ? b : a) / 2;
  while (rows.length < limit) {
    const frontier = pairs.filter(({ ends: [a, b] }) => shown.has(a) !== shown.has(b));
    if (frontier.length === 0) {
      // A filter can leave a cluster in several parts.
      const apart = pairs.find(({ ends }) => !shown.has(ends[0]));
      if (!apart || rows.length + 2 > limit) break;
      rows.push(apart.ends[0]);
      shown.add(apart.ends[0]);
      continue;
    }
    const { ends } = frontier.reduce((best, pair) => (pull(pair) > pull(best) ? pair : best));
    const [known, added] = shown.has(ends[0]) ? ends : ends.toReversed();
    rows.splice(rows.indexOf(known) + 1, 0, added);
    shown.add(added);
  }
  return rows;
}
