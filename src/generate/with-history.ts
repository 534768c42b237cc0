// For commands that look at the history itself and write no artifact.

import { openRepository } from '../git/repository.js';
import { selectRows } from '../history/select-rows.js';
import { oidOf } from '../history/table.js';
import type { MineAt, OpenHistory } from '../replay/checkpoints.js';
import { dayOf } from '../signals/dates.js';
import { assemble } from './assemble.js';
import { readInputs, snapshotAt } from './inputs.js';
import { mineHistory, mineTable } from './mine-history.js';
import { cacheOf, type GenerateOptions } from './options.js';

export async function withHistory<T>(options: GenerateOptions, look: (history: OpenHistory) => Promise<T>): Promise<T> {
  const repository = await openRepository(options);
  try {
    const inputs = await readInputs(repository);
    const { signals, saved } = await mineHistory(repository, inputs, {
      ...options,
      cache: cacheOf(repository, options),
    });
    const { history, activity } = signals;
    const mineAt: MineAt = async (commit) => {
      const ancestors = selectRows(
        history,
        Int32Array.from({ length: commit + 1 }, (_, row) => row),
      );
      const incidentRows = inputs.incidentRows.filter(({ day }) => day < dayOf(activity.time[commit]));
      const mined = mineTable(ancestors, await snapshotAt(repository, oidOf(history, commit)), {
        ...inputs,
        incidentRows,
      });
      return { signals: mined.signals, workspace: { manual: {}, ...(await assemble(repository.engine, mined)) } };
    };
    await saved;
    return await look({ repository, signals, mineAt });
  } finally {
    repository.close();
  }
}
