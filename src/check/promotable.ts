// Chooses what `promote` copies: whatever the gate would deny on.

import { Lookup } from '../facts/lookup.js';
import { realPlace } from '../files/destination.js';
import { existsIn, throughSymlinks } from '../files/disk.js';
import { type AssessOptions, assessChange } from '../gate/assess.js';
import type { Omission } from '../gate/findings.js';
import { locateWorkTree } from '../git/locate.js';
import { MinerError } from '../model/errors.js';
import { isInManual } from '../model/evidence.js';
import { isWithin } from '../model/path.js';
import { compareText, counted } from '../model/text.js';
import { loadSettings } from '../workspace/checked-out.js';
import { fingerprintOf, manualFragileFiles, PROMOTED } from '../workspace/manual.js';
import { type Additions, addToManual, type Promotion, type SkipReason } from '../workspace/promote.js';
import type { Workspace } from '../workspace/standard-model.js';

type Context = Required<Pick<AssessOptions, 'root' | 'cwd' | 'exists' | 'silence'>>;

/** The files meant by paths as the user typed them. A folder stands for the fragile files in it. */
function filesMeant(given: readonly string[], lookup: Lookup, context: Context): string[] {
  const fragile = lookup
    .fragileFiles()
    .map(({ path }) => path)
    .filter(context.exists);
  const files = given.flatMap((typed) => {
    const path = lookup.normalise(typed.startsWith('/') ? throughSymlinks(typed) : typed, context);
    if (path === undefined || !(lookup.generated.has(path) || context.exists(path))) {
      throw new MinerError('BAD_ARGUMENT', `${typed} is not in this repository.`, 'Check the spelling.');
    }
    const within = fragile.filter((file) => isWithin(file, path));
    return within.length > 0 || path === '' ? within : [path];
  });
  return [...new Set(files)].sort(compareText);
}

function skipReasonOf(path: string, lookup: Lookup, listed: ReadonlyMap<string, boolean>): SkipReason | undefined {
  const isMinedFragile = lookup.generated.fragility(path)?.source === 'mined';
  if (!listed.has(path)) return isMinedFragile ? undefined : 'no-evidence';
  return isMinedFragile && !listed.get(path) ? 'listed-without-evidence' : 'already-listed';
}

/** Whether each file in `manual` has evidence in its first entry, which is the one that other readers use. */
function listedFiles({ manual }: Workspace, lookup: Lookup): Map<string, boolean> {
  const entries = manualFragileFiles(manual).toReversed();
  return new Map(
    entries.map(({ path, evidence }) => [lookup.normalise(path, { root: '/' }) ?? path, evidence.length > 0]),
  );
}

/** The partners whose absence the gate denies, without those that `manual` has already. */
function deniedPartners(workspace: Workspace, path: string, { exists, silence }: Context): Omission[] {
  const [{ omissions }] = assessChange(workspace, [path], { exists, silence }).assessments;
  return omissions.filter((omission) => omission.action === 'deny' && !isInManual(omission));
}

function additionsFor(workspace: Workspace, given: readonly string[], context: Context): Additions {
  const lookup = new Lookup(workspace);
  const listed = listedFiles(workspace, lookup);
  const additions: Additions = { fragileFiles: [], coChangePatterns: [], skipped: [] };
  for (const path of filesMeant(given, lookup, context)) {
    const reason = skipReasonOf(path, lookup, listed);
    const mined = lookup.generated.fragility(path);
    if (reason) additions.skipped.push({ path, reason });
    else if (mined) {
      const evidence = mined.evidence.map(({ source: _, ...record }) => record);
      const words = mined.reason + PROMOTED;
      const promoted = [words, ...evidence.map(({ claim }) => claim)].map(fingerprintOf);
      additions.fragileFiles.push({ path, reason: words, score: mined.score, evidence, promoted });
    }
    for (const { path: partner, count = 0 } of deniedPartners(workspace, path, context)) {
      if (additions.coChangePatterns.some(({ files }) => files[0] === partner && files[1] === path)) continue;
      const note = `changed together in ${counted(count, 'commit')}${PROMOTED}`;
      additions.coChangePatterns.push({ files: [path, partner], note, promoted: [fingerprintOf(note)] });
    }
  }
  return additions;
}

/** Promotes the files and folders in `paths`, which start from `cwd`, or every fragile file. */
export async function promote(cwd: string, paths: readonly string[] | 'all', write: boolean): Promise<Promotion> {
  const { root } = locateWorkTree(cwd);
  const { silence } = await loadSettings(root);
  const context: Context = { root, cwd: realPlace(cwd), silence, exists: (path) => existsIn(root, path) };
  return addToManual(root, (workspace) => additionsFor(workspace, paths === 'all' ? [root] : paths, context), write);
}
