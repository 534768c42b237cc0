// Changes that are not committed yet, judged by the work tree's artifact, settings and waivers.

import { existsIn } from '../files/disk.js';
import { stagedChanges, workTreeChanges } from '../git/changes.js';
import { counted } from '../model/text.js';
import { filesAtHead, type GivenPath, PathResolver } from './given-paths.js';
import { type Gate, placeOf } from './open.js';
import { openValidGate } from './open-valid.js';
import type { Subject } from './subject.js';

const MAX_NAMED_SLIPS = 10;

function subjectOf(gate: Gate, paths: string[], exists: (path: string) => boolean): Subject {
  const { tree, workspace, settings, waivers } = gate;
  const rules = { exists, silence: settings.silence, waivers };
  return { tree, workspace, place: placeOf(gate), paths, rules, warnings: [] };
}

export async function uncommittedSubject(cwd: string, part: 'work-tree' | 'staged'): Promise<Subject> {
  const gate = await openValidGate(cwd);
  const { root } = gate.tree;
  const changes = part === 'staged' ? stagedChanges : workTreeChanges;
  const [paths, committed] = await Promise.all([changes(root), filesAtHead(root)]);
  // A partner that a sparse checkout hides, or whose deletion is not staged, is still in the next commit.
  return subjectOf(gate, paths, (path) => committed.has(path) || existsIn(root, path));
}

/** Typed paths start from `cwd`. A list usually comes from git, whose names start from the root, so that is tried first. */
export async function namedSubject(cwd: string, names: readonly string[], from: 'paths' | 'list'): Promise<Subject> {
  const gate = await openValidGate(cwd);
  const { root } = gate.tree;
  const resolver = await PathResolver.open(gate);
  const given = names.map((name) => resolver.resolve(name, from === 'list' ? [root, cwd] : [cwd]));
  const ofKind = (kind: GivenPath['kind']): GivenPath[] => given.filter((path) => path.kind === kind);
  const slips = [...ofKind('outside'), ...ofKind('unknown')];
  const warnings = slips.slice(0, MAX_NAMED_SLIPS).map((slip) => `Not checked: ${resolver.describeSlip(slip)}`);
  if (slips.length > MAX_NAMED_SLIPS) {
    warnings.push(`Not checked: ${counted(slips.length - MAX_NAMED_SLIPS, 'more path')}.`);
  }
  return {
    ...subjectOf(gate, await resolver.filesOf(given), (path) => existsIn(root, path)),
    outside: ofKind('outside').map((slip) => slip.given),
    unknown: ofKind('unknown').map((slip) => slip.given),
    warnings,
  };
}
