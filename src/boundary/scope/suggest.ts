import type { Gate } from '../../check/open.js';
import { existsIn } from '../../files/disk.js';
import { compareText } from '../../model/text.js';
import { FILES_SHOWN, type Plan } from '../../plan/types.js';
import { comparePairs, type PartnerPair, pairsIn } from '../pairs.js';
import { isWritable, type Scope } from './scope.js';

export interface Suggestion {
  path: string;
  /** The files of the scope that change with it, strongest first. */
  because: PartnerPair[];
}

interface Suggestions {
  /** How many files of the scope the artifact knows. With none, an empty list says nothing. */
  knownFiles: number;
  suggestions: Suggestion[];
}

/** The files outside a scope that a task inside it will probably need. */
export function suggestFiles(gate: Gate, scope: Scope): Suggestions {
  const { paths, of } = pairsIn(gate);
  const exists = (path: string): boolean => existsIn(gate.tree.root, path);
  const inside = paths.filter((path) => isWritable(scope, path) && exists(path));
  const needed = new Map<string, PartnerPair[]>();
  for (const pair of inside.flatMap(of).sort(comparePairs)) {
    if (isWritable(scope, pair.partner) || !exists(pair.partner)) continue;
    needed.set(pair.partner, [...(needed.get(pair.partner) ?? []), pair]);
  }
  const suggestions = Array.from(needed, ([path, because]) => ({ path, because }));
  suggestions.sort((a, b) => comparePairs(a.because[0], b.because[0]) || compareText(a.path, b.path));
  return { knownFiles: inside.length, suggestions };
}

export type PlannedNeed = Plan['companions'][number];

/** The first files of a plan, and their companions, that a scope does not allow. */
export function plannedOutside({ files, companions }: Plan, scope: Scope): PlannedNeed[] {
  const first = files.slice(0, FILES_SHOWN);
  return [...first, ...companions.filter(({ path }) => first.every((file) => file.path !== path))]
    .filter(({ path }) => !isWritable(scope, path.replace(/\/$/, '')))
    .map(({ path, reasons }) => ({ path, reasons }));
}
