// The two forms of `generated.coChange`.
import { isRecord } from '../model/json.js';
import { splitConflict } from './conflicts.js';
import { valueAt } from './json-spans.js';
import { FULL_COMMIT_ID } from './standard-rules.js';
import type { Pair } from './types.js';

/** The commits that changed both files, in either form. */
export function sharedCommitsOf({ support, occurrences }: Pair): number {
  return support ?? occurrences;
}

/** Whether an artifact's text has the observation form. With no pair to show it, a pinned revision does. */
export function hasObservationForm(text: string): boolean {
  if (!text.includes('"basisRevision"')) return false;
  const document = valueAt(text) ?? firstSideOf(text);
  // A broken file, which --force replaces.
  if (!isRecord(document) || !isRecord(document.generated)) return /"support"\s*:\s*\d/.test(text);
  const { coChange, basisRevision } = document.generated;
  const [first] = Array.isArray(coChange) ? coChange : [];
  return isRecord(first) ? 'support' in first : FULL_COMMIT_ID.test(String(basisRevision));
}

function firstSideOf(text: string): unknown {
  try {
    return valueAt(splitConflict(text)?.sides[0] ?? '');
  } catch {
    // Saving names the fault.
    return undefined;
  }
}
