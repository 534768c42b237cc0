// Past changes as the gate would have met them: the real diff, and what its base knew and nothing later.
import type { ChangeSet } from '../change/change-set.js';
import type { FactReader } from '../facts/reader.js';
import type { Link } from '../git/engine.js';
import { readBatches } from '../history/read-commits.js';

const BATCH = 25;

/** From one commit to another. */
export interface Span {
  base: string;
  tip: string;
}

/** Each span with its change. One that changes no mined file is passed over. */
export async function* changesOf<Case extends Span>(
  reader: FactReader,
  cases: readonly Case[],
): AsyncGenerator<[Case, ChangeSet]> {
  const links = cases.map(({ base, tip }): Link => ({ oid: tip, parents: [base] }));
  const batches = Array.from({ length: Math.ceil(links.length / BATCH) }, (_, at) =>
    links.slice(at * BATCH, (at + 1) * BATCH),
  );
  let next = 0;
  for await (const { diffs } of readBatches(reader.repository, batches, () => undefined)) {
    for (const { changes } of diffs) {
      const [one, real] = [
        cases[next++],
        changes.filter(({ from, before, after }) => from !== undefined || before !== after),
      ];
      if (real.some(({ path }) => reader.selection.isMined(path)))
        yield [one, { files: await reader.filesOf(real), base: one.base, exists: (path) => reader.hasInBase(path) }];
    }
  }
}
