// Past commits as the gate would have met them: the real change, and the content of its parent and nothing later.
import type { ChangeSet } from '../change/change-set.js';
import type { Content } from '../content/content.js';
import type { ChangeEvidence } from '../content/evidence.js';
import type { Repository } from '../git/repository.js';
import { readBatches } from '../history/read-commits.js';
import { firstParent, type History, oidOf } from '../history/table.js';

const BATCH = 25;

export interface Trial {
  /** Its row in the history. */
  commit: number;
  change: ChangeSet;
  evidence: ChangeEvidence;
}

/** A trial's evidence holds only until the next is taken. A root commit is passed over. */
export async function* trialsOf(
  repository: Repository,
  content: Content,
  history: History,
  commits: readonly number[],
): AsyncGenerator<Trial> {
  const rows = commits.filter((commit) => firstParent(history, commit) >= 0);
  const links = rows.map((commit) => ({
    oid: oidOf(history, commit),
    parents: [oidOf(history, firstParent(history, commit))],
  }));
  const batches = Array.from({ length: Math.ceil(links.length / BATCH) }, (_, at) =>
    links.slice(at * BATCH, (at + 1) * BATCH),
  );
  if (rows.length > 0) await content.readAhead(oidOf(history, history.size - 1), history.size - rows[0]);
  let next = 0;
  for await (const { diffs } of readBatches(repository, batches, () => undefined)) {
    const changes = diffs.map((diff) =>
      diff.changes.filter(({ from, before, after }) => from !== undefined || before !== after),
    );
    const all = await content.filesOf(changes.flat());
    for (const { length } of changes) {
      const [files, [base]] = [all.splice(0, length), links[next].parents];
      const evidence = await content.about(base, files);
      yield { commit: rows[next++], change: { files, base, exists: (path) => evidence.has(path) }, evidence };
    }
  }
}
