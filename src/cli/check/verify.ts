import { PathResolver } from '../../check/given-paths.js';
import { type Gate, openGate } from '../../check/open.js';
import { openVerifier } from '../../check/verify/verify.js';
import { Lookup } from '../../facts/lookup.js';
import { describeVerification, MAX_QUOTED } from '../../gate/wording.js';
import { Git } from '../../git/git.js';
import { MinerError } from '../../model/errors.js';
import type { Evidence, Verification } from '../../model/evidence.js';
import { folderOf, isWithin } from '../../model/path.js';
import { counted, plainText } from '../../model/text.js';
import { EXIT, type ExitCode, print, printJson, warn } from '../output.js';

/** With more records than this, text shows only those that failed. */
const MAX_LISTED = 50;

type FileEvidence = Evidence & { path: string };

async function chosenPaths(gate: Gate, names: readonly string[]): Promise<string[]> {
  if (names.length === 0) return [''];
  const resolver = await PathResolver.open(gate);
  return names.map((name) => {
    const given = resolver.resolve(name, [process.cwd()]);
    if (given.kind === 'file' || given.kind === 'folder') return given.path;
    throw new MinerError('BAD_ARGUMENT', resolver.describeSlip(given), 'Name a file or folder of this repository.');
  });
}

async function recordsOf(gate: Gate, names: readonly string[]): Promise<FileEvidence[]> {
  const chosen = await chosenPaths(gate, names);
  const lookup = new Lookup(gate.workspace);
  return lookup
    .paths()
    .filter((path) => chosen.some((folder) => isWithin(path, folder)))
    .flatMap((path) => lookup.evidence(path).map((record) => ({ path, ...record })));
}

function tally(records: readonly Evidence[]) {
  const count = (status?: Verification['status']): number =>
    records.filter(({ verification }) => verification?.status === status).length;
  return {
    reproduced: count('reproduced'),
    notReproduced: count('not-reproduced'),
    refused: count('refused'),
    withoutCommand: count(undefined),
  };
}

function printText(records: readonly FileEvidence[]): void {
  for (const { path, claim, command = '', verification } of records) {
    const failed = verification !== undefined && verification.status !== 'reproduced';
    if (!failed && records.length > MAX_LISTED) continue;
    const outcome = verification ? describeVerification(verification) : 'no command to re-run';
    print(`${path}: ${outcome}`, `  Evidence: ${plainText(claim, MAX_QUOTED)}`);
    if (failed) print(`  Recorded command: ${plainText(command, MAX_QUOTED)}`);
  }
  const { reproduced, notReproduced, refused, withoutCommand } = tally(records);
  const outcomes = `${reproduced} reproduced, ${notReproduced} not reproduced, ${refused} refused`;
  if (records.length === 0) print('No evidence is recorded, so nothing was re-run.');
  else print(`${counted(records.length, 'record')}: ${outcomes}, ${withoutCommand} without a command.`);
}

export async function run(names: string[], options: { json?: boolean }): Promise<ExitCode> {
  const gate = await openGate(process.cwd(), { waivers: [] });
  const verifier = await openVerifier(gate.tree, folderOf(gate.place));
  const records = await verifier(await recordsOf(gate, names));
  const counts = tally(records);
  if (counts.notReproduced > 0 && (await new Git(gate.tree.root).isShallow())) {
    warn('warning: This clone is shallow, so it may lack the commits. Run `git fetch --unshallow`.');
  }
  if (options.json) printJson({ ...counts, records });
  else printText(records);
  return counts.notReproduced + counts.refused > 0 ? EXIT.finding : EXIT.nothingToReport;
}
