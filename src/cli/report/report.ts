import { basename, resolve } from 'node:path';
import { Lookup } from '../../facts/lookup.js';
import { writeAtomically } from '../../files/write.js';
import { findRepository } from '../../git/locate.js';
import { MinerError } from '../../model/errors.js';
import { counted } from '../../model/text.js';
import { buildReport, reportedPaths } from '../../report/build-report.js';
import { buildCoChangeGraph } from '../../report/co-change-graph.js';
import { PAGE_MARK, renderPage } from '../../report/page.js';
import type { Past } from '../../report/report-model.js';
import { stalenessOf } from '../../report/staleness.js';
import { loadWorkspace } from '../../workspace/load.js';
import type { Workspace } from '../../workspace/standard-model.js';
import { EXIT, type ExitCode, print, printJson, warn } from '../output.js';
import { withProgress } from '../progress.js';
import { type ReadingFlags, readingOptions } from '../reading.js';
import { requireReplaceable } from '../replaceable.js';
import { readPast } from './past.js';
import { markHiddenHere } from './repository.js';

const PAGE = { kind: 'a report', mark: PAGE_MARK, remedy: 'Give --out the name of a new file, such as report.html.' };
const NO_REPOSITORY = 'The repository was not at hand when the report was written.';

interface Flags extends Pick<ReadingFlags, 'cache' | 'cacheDir'> {
  out: string;
  json?: boolean;
  trends: boolean;
  replay: boolean;
  people?: boolean;
}

/** The artifact alone is enough for a report, so a history that cannot be read gives only a reason. */
async function pastAt(rev: string, workspace: Workspace, flags: Flags): Promise<Past | string> {
  if (!flags.trends) return 'The report was written with --no-trends.';
  const paths = reportedPaths(new Lookup(workspace));
  const wanted = { paths, topology: workspace.generated.topology, people: flags.people === true, replay: flags.replay };
  try {
    return await withProgress((onProgress) => readPast(wanted, { ...readingOptions(flags), rev, onProgress }));
  } catch (error) {
    if (!(error instanceof MinerError)) throw error;
    const reason =
      error.code === 'SHALLOW_CLONE' ? 'This is a shallow clone. Run `git fetch --unshallow`.' : error.message;
    warn(`warning: The report has no trends. ${reason}`);
    return 'The history could not be read when it was written.';
  }
}

export async function run(flags: Flags): Promise<ExitCode> {
  const { out, json } = flags;
  const file = resolve(out);
  const root = findRepository('.')?.root ?? process.cwd();
  const workspace = await loadWorkspace(root);
  requireReplaceable(file, PAGE);
  const staleness = await stalenessOf(workspace, root);
  const graph = buildCoChangeGraph(workspace);
  const read = await markHiddenHere(graph, workspace);
  const past = 'commit' in read ? await pastAt(read.commit, workspace, flags) : NO_REPOSITORY;
  if (flags.people && typeof past === 'string') {
    throw new MinerError('BAD_ARGUMENT', `--people needs the history. ${past}`, 'Run it in a full clone, with trends.');
  }
  const report = buildReport(workspace, {
    name: basename(root),
    warnings: staleness ? [staleness] : [],
    graph,
    past: typeof past === 'string' ? undefined : past,
    lacking: {
      trends: typeof past === 'string' ? past : undefined,
      hidden: 'reason' in read ? NO_REPOSITORY : undefined,
    },
  });
  await writeAtomically(file, renderPage(report));
  if (staleness) warn(`warning: ${staleness}`);

  const files = report.files.length;
  const fragileFiles = report.files.filter(({ fragile }) => fragile).length;
  if (json) printJson({ file, files, fragileFiles });
  else print(`Wrote ${out}: ${counted(files, 'file')}, ${fragileFiles} fragile. Open it in a browser.`);
  return EXIT.nothingToReport;
}
