import type { WorkTree } from '../../git/locate.js';
import { runCommand } from '../run.js';
import { changeOf, differences, type PathChange, withoutImpliedFolders } from '../tree/differences.js';
import { scanTree } from '../tree/scan.js';
import type { Inventory } from '../tree/state.js';
import { harmedAmong, keepBystanders } from './bystanders.js';
import { claimCopiesFolder, discardCopies, makeUndoneFolder, setCopiesAside, unlessEmpty } from './copies.js';
import type { Generator } from './generators.js';
import { type KeptOutputs, keepOutputs, restoreOutputs, type Unrestored } from './outputs.js';

export interface GeneratorReport {
  name: string;
  /** `unknown`: an output was edited before it could be compared. */
  status: 'fresh' | 'stale' | 'unknown' | 'failed' | 'interrupted';
  detail?: string;
  /** What running the generator would do to each stale output. */
  stale: PathChange[];
  unrestored: Unrestored[];
  /** Files among or beside the outputs that are not the generator's, and were changed or deleted during its run. */
  harmed?: string[];
  /** Where the files from before the run are kept, when any was harmed or not restored. */
  originals?: string;
  /** Where the files are kept that restoring replaced or removed, when there were any. */
  undone?: string;
}

export interface DriftReport {
  generators: GeneratorReport[];
  /** Whatever else changed during the run, by whomever. All of it is left as it is. */
  otherChanges: PathChange[];
}

async function runAndRestore(generator: Generator, kept: KeptOutputs, signal: AbortSignal): Promise<GeneratorReport> {
  const { outcome, detail } = await runCommand(generator.command, generator.cwd, signal);
  const { changed, unrestored, foundAny } = await restoreOutputs(kept, Date.now());
  const report = { name: generator.name, stale: [], unrestored };
  if (outcome !== 'passed') return { ...report, status: outcome === 'interrupted' ? outcome : 'failed', detail };
  if (!foundAny) return { ...report, status: 'failed', detail: 'has no file that matches its outputs' };
  const edited = new Set(unrestored.filter(({ reason }) => reason === 'edited').map(({ path }) => path));
  const stale = withoutImpliedFolders(changed)
    .filter(({ path }) => !edited.has(path))
    .map(changeOf);
  if (stale.length > 0) return { ...report, status: 'stale', stale };
  return { ...report, status: edited.size > 0 ? 'unknown' : 'fresh' };
}

async function prepare(tree: WorkTree, generator: Generator, found: Inventory): Promise<[KeptOutputs, Inventory]> {
  const copies = claimCopiesFolder(tree);
  try {
    const bystanders = keepBystanders(tree.root, found, generator, copies);
    return [await keepOutputs(tree.root, generator.isOutput, { copies, undone: makeUndoneFolder(copies) }), bystanders];
  } catch (error) {
    discardCopies(copies);
    throw error;
  }
}

async function checkGenerator(
  tree: WorkTree,
  generator: Generator,
  found: Inventory,
  signal: AbortSignal,
): Promise<GeneratorReport> {
  const [kept, bystanders] = await prepare(tree, generator, found);
  // Should this throw, the copies stay, and the next run says where they are.
  const report = { ...(await runAndRestore(generator, kept, signal)), undone: unlessEmpty(kept.undone) };
  const harmed = harmedAmong(tree.root, bystanders, generator);
  if (harmed.length > 0) return { ...report, harmed, originals: setCopiesAside(kept.copies) };
  if (report.unrestored.length > 0) return { ...report, originals: setCopiesAside(kept.copies) };
  discardCopies(kept.copies);
  return report;
}

/** Runs the generators in turn, each on the work tree as it was found. */
export async function checkDrift(tree: WorkTree, generators: Generator[], signal: AbortSignal): Promise<DriftReport> {
  const before = await scanTree(tree.root);
  const reports: GeneratorReport[] = [];
  for (const generator of generators) reports.push(await checkGenerator(tree, generator, before, signal));
  const named = new Set(reports.flatMap(({ unrestored }) => unrestored.map(({ path }) => path)));
  const changed = withoutImpliedFolders(differences(before, await scanTree(tree.root)));
  return { generators: reports, otherChanges: changed.filter(({ path }) => !named.has(path)).map(changeOf) };
}
