import { isAbsolute } from 'node:path';
import { Lookup } from '../../facts/lookup.js';
import { throughSymlinks } from '../../files/disk.js';
import { findRepository } from '../../git/locate.js';
import { homesIn } from '../../manifests/homes.js';
import { MinerError } from '../../model/errors.js';
import { isWithin } from '../../model/path.js';
import { counted } from '../../model/text.js';
import { buildCoChangeGraph } from '../../report/co-change-graph.js';
import { formatGraph, type GraphFormat } from '../../report/graph-formats.js';
import { onlyHidden } from '../../report/hidden.js';
import { neighbourhood } from '../../report/neighbourhood.js';
import { byPackage } from '../../report/package-graph.js';
import { stalenessOf } from '../../report/staleness.js';
import { loadWorkspace } from '../../workspace/load.js';
import type { Workspace } from '../../workspace/standard-model.js';
import { EXIT, type ExitCode, print, printJson, warn } from '../output.js';
import { markHiddenHere } from './repository.js';

/** Mermaid's default `maxEdges`, past which it draws nothing. */
const MERMAID_MAX_EDGES = 500;

function knownPath(workspace: Workspace, given: string, root: string): string {
  const lookup = new Lookup(workspace);
  const path = lookup.normalise(isAbsolute(given) ? throughSymlinks(given) : given, { root, cwd: process.cwd() });
  if (path === undefined) {
    throw new MinerError('BAD_ARGUMENT', `${given} is outside the repository.`, 'Give a file or folder in it.');
  }
  if (path === '' || lookup.paths().some((known) => isWithin(known, path))) return path;
  throw new MinerError(
    'BAD_ARGUMENT',
    `The artifact records nothing at ${path}.`,
    'Check the spelling; for a new file, commit it and run `workspace-miner generate`.',
  );
}

export async function run(
  path: string | undefined,
  options: { format: GraphFormat; json?: boolean; by: 'file' | 'package'; hidden?: boolean },
): Promise<ExitCode> {
  const root = findRepository('.')?.root ?? process.cwd();
  const workspace = await loadWorkspace(root);
  const whole = buildCoChangeGraph(workspace);
  const centre = path === undefined ? '' : knownPath(workspace, path, root);
  const near = centre === '' ? whole : neighbourhood(whole, centre);
  const read = options.hidden || options.by === 'file' ? await markHiddenHere(near, workspace) : undefined;
  if (options.hidden && read && 'reason' in read) {
    throw new MinerError(
      'BAD_ARGUMENT',
      `--hidden needs the text of the files. ${read.reason}`,
      'Run it in a clone of the repository.',
    );
  }
  const files = options.hidden ? neighbourhood(onlyHidden(near), centre) : near;
  const graph = options.by === 'package' ? byPackage(files, homesIn(workspace.generated.topology)) : files;

  if (options.json) printJson(graph.export());
  else for (const line of formatGraph(graph, options.format)) print(line);

  const staleness = await stalenessOf(workspace, root);
  if (staleness) warn(`warning: ${staleness}`);
  const sought = `${options.hidden ? 'hidden' : 'strong'} pair${options.by === 'package' ? ' across packages' : ''}`;
  if (graph.size === 0) warn(`warning: The graph is empty: no ${sought} is recorded${path ? ` for ${path}` : ''}.`);
  if (options.format === 'mermaid' && graph.size > MERMAID_MAX_EDGES) {
    warn(
      `warning: Mermaid draws ${MERMAID_MAX_EDGES} edges by default, and this graph has ${counted(graph.size, 'edge')}. Name a file or folder to narrow it.`,
    );
  }
  return EXIT.nothingToReport;
}
