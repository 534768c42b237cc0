import { decodeText } from '../files/decode.js';
import { MinerError } from '../model/errors.js';
import { JsonSyntaxError } from '../model/json.js';
import { ARTIFACT_PATH } from '../model/path.js';
import { newlineOf, pointerLocator } from './json-spans.js';
import { sameContent, sameText } from './material.js';
import type { MinedSections, MinedWorkspace } from './mined-model.js';
import { EMPTY_MANUAL, renderWorkspace } from './render.js';
import type { Workspace } from './standard-model.js';
import { decodeStored, keepAside, readStored, type Update, updateStored } from './stored-file.js';
import { salvageManual, type Takeover, takeOver } from './takeover.js';
import { type Place, placeOfTarget, type Source, sourceAt, type Target } from './target.js';
import { manualProblem, producerProblem, requireValid } from './validate.js';

export interface Saved {
  workspace: MinedWorkspace;
  text: string;
  file: string | undefined;
  /** The valid file that was found. */
  previous: Workspace | undefined;
  /** Of the file as it was found. */
  state: 'current' | 'stale' | 'missing' | 'invalid';
  /** Why it was invalid. */
  problem?: string;
  written: boolean;
  /** For the person: what was taken over, moved aside or resolved. */
  notes: string[];
}

interface Found extends Takeover {
  /** Why it cannot be replaced without --force. */
  broken?: string;
}

const NOTHING: Found = { manualText: EMPTY_MANUAL, notes: [] };

function inspect({ bytes, name, mayBeFlat }: Source): Found {
  let text = '';
  try {
    text = decodeStored(bytes);
    const found = takeOver(text, name, mayBeFlat);
    const problem = found.workspace && producerProblem(found.workspace);
    if (problem) throw new JsonSyntaxError(text, pointerLocator(text)(problem.path), problem.message);
    return found;
  } catch (error) {
    if (!(error instanceof JsonSyntaxError)) throw error;
    return { manualText: salvageManual(text) ?? EMPTY_MANUAL, notes: [], broken: error.message };
  }
}

function refuseBroken({ name }: Source, { broken }: Found): void {
  if (broken === undefined) return;
  throw new MinerError(
    'ARTIFACT_INVALID',
    `${name} is not a valid workspace.json: ${broken}.`,
    'It is untouched. Correct it, or run `workspace-miner generate --force` to move it aside.',
  );
}

function unchanged(workspace: MinedWorkspace, text: string, file: string | undefined): Saved {
  return { workspace, text, file, previous: workspace, state: 'current', written: false, notes: [] };
}

function stateOf(source: Source | undefined, { broken, mended }: Found): Pick<Saved, 'state' | 'problem'> {
  const problem = broken ?? mended;
  if (problem !== undefined) return { state: 'invalid', problem };
  return { state: source && !source.atLegacyPlace ? 'stale' : 'missing' };
}

/** What saving would give, with what was found for the caller to judge. */
function propose(sections: MinedSections, file: string | undefined, source: Source | undefined): [Saved, Found] {
  const stored = source ? decodeText(source.bytes) : '';
  const inPlace = source?.atLegacyPlace === false;
  const same = inPlace ? sameText(stored, sections) : undefined;
  if (same) return [unchanged(same, stored, file), NOTHING];
  const found = source ? inspect(source) : NOTHING;
  const previous = found.workspace;
  if (inPlace && previous && sameContent(previous, sections)) return [unchanged(previous, stored, file), found];

  requireValid(sections, 'The mined result');
  const workspace = { manual: JSON.parse(found.manualText), ...sections };
  const notes = [...found.notes];
  const fault = manualProblem(workspace.manual);
  if (fault) notes.push(`"manual" is kept as it is, but is not valid under the standard: ${fault}.`);
  const text = renderWorkspace(sections, found.manualText, newlineOf(stored));
  return [{ workspace, text, file, previous, ...stateOf(source, found), written: false, notes }, found];
}

function planWrite(sections: MinedSections, place: Place, source: Source | undefined, force: boolean): Update<Saved> {
  const [saved, found] = propose(sections, place.file, source);
  if (saved.state === 'current') return { result: saved };
  // A hidden file cannot be moved aside, but git still has it.
  const isHidden = source !== undefined && source === place.hidden;
  if (source && !force) refuseBroken(source, found);
  const beforeReplacing = (): void => {
    if (isHidden)
      saved.notes.push(`${ARTIFACT_PATH} is outside the sparse checkout: stage it with \`git add --sparse\`.`);
    if (source?.atLegacyPlace) {
      saved.notes.push(`Readers now pass over ${source.name}. Delete it once you have checked the new file.`);
    } else if (found.broken !== undefined && !isHidden) {
      const manual = found.manualText === EMPTY_MANUAL ? 'The new "manual" is empty' : 'Its "manual" is kept';
      saved.notes.push(`Moved the invalid file to ${keepAside(place.destination, 'invalid')}. ${manual}.`);
    } else if (found.converted && !isHidden) {
      saved.notes.push(`The original is at ${keepAside(place.destination, 'legacy')}.`);
    }
  };
  return { result: { ...saved, written: true }, text: saved.text, beforeReplacing };
}

function sourceOf(target: Target): Source | undefined {
  const place = placeOfTarget(target);
  return place && sourceAt(place, readStored(place.destination));
}

/** Refuses what saving would refuse, and touches nothing. */
export async function checkTarget(target: Target): Promise<void> {
  const source = sourceOf(target);
  if (!source) return;
  const found = inspect(source);
  if (!target.force) refuseBroken(source, found);
}

/**
 * Joins the sections with the `manual` that is on disk at this moment, and writes them if they differ materially.
 * Without `write` it touches nothing, and reports a broken file instead of refusing it.
 */
export async function saveWorkspace(sections: MinedSections, target: Target, write: boolean): Promise<Saved> {
  const place = placeOfTarget(target);
  if (!write || !place)
    return propose(sections, place?.file, place && sourceAt(place, readStored(place.destination)))[0];
  return updateStored(place.destination, (bytes) => planWrite(sections, place, sourceAt(place, bytes), target.force));
}
