import { checkDrift, type DriftReport, type GeneratorReport } from '../../boundary/drift/drift.js';
import { chooseGenerators } from '../../boundary/drift/generators.js';
import type { Unrestored } from '../../boundary/drift/outputs.js';
import type { PathChange } from '../../boundary/tree/differences.js';
import { locateWorkTree } from '../../git/locate.js';
import { loadSettings } from '../../workspace/checked-out.js';
import { EXIT, type ExitCode, print, printJson, warn } from '../output.js';
import { interruptible } from './interrupts.js';
import { listed } from './lines.js';

const STALE_WORDS: Record<PathChange['change'], string> = {
  added: 'is missing',
  deleted: 'is no longer generated',
  modified: 'is out of date',
  'mode-changed': 'has the wrong mode',
};

const EXIT_CODES: Record<GeneratorReport['status'], ExitCode> = {
  fresh: EXIT.nothingToReport,
  stale: EXIT.finding,
  unknown: EXIT.finding,
  failed: EXIT.couldNotRun,
  interrupted: EXIT.couldNotRun,
};

function describeUnrestored({ path, reason, detail }: Unrestored): string {
  if (reason === 'failed') return `${path} could not be restored: ${detail}`;
  return `${path} was edited after the generator finished, and is left as it is`;
}

function generatorLines({
  name,
  status,
  detail,
  stale,
  unrestored,
  harmed = [],
  originals,
}: GeneratorReport): string[] {
  return [
    `${name}: ${status}${status === 'failed' ? `; it ${detail}` : ''}`,
    ...listed(stale, ({ path, change }) => `${path} ${STALE_WORDS[change]}`),
    ...listed(unrestored, describeUnrestored),
    ...listed(harmed, (path) => `${path} is not an output, but was changed or deleted during the run`),
    ...(originals ? [`  The files from before the run are in ${originals}.`] : []),
  ];
}

function reportLines({ generators, otherChanges }: DriftReport): string[] {
  const others = listed(otherChanges, ({ path, change }) => `${path} (${change})`);
  return [
    ...generators.flatMap(generatorLines),
    ...(others.length > 0 ? ['Also changed, and left alone:'] : []),
    ...others,
  ];
}

function exitCodeOf({ status, unrestored }: GeneratorReport): ExitCode {
  return unrestored.some(({ reason }) => reason === 'failed') ? EXIT.couldNotRun : EXIT_CODES[status];
}

export async function run(names: string[], { json }: { json?: boolean }): Promise<ExitCode> {
  const tree = locateWorkTree('.');
  const generators = chooseGenerators((await loadSettings(tree.root)).generators, names, tree);
  const report = await interruptible((signal) => checkDrift(tree, generators, signal));
  if (json) printJson(report);
  else print(...reportLines(report));
  for (const { name, undone } of report.generators) {
    if (undone) warn(`What was written to the outputs of ${name} is undone, and kept for a week in ${undone}.`);
  }
  return Math.max(...report.generators.map(exitCodeOf)) as ExitCode;
}
