// Only a would-be denial is worth starting git for. Advice makes do with what the session has recorded.

import { type ChangedFile, type ChangeSet, namedChange, namesOf } from '../../change/change-set.js';
import { markCosmetic } from '../../change/edit.js';
import { assessByArtifact, type Gate } from '../../check/open.js';
import { readWaivers } from '../../check/waivers/local.js';
import { Lookup } from '../../facts/lookup.js';
import { PACKAGE_NAME } from '../../files/package.js';
import { type Assessment, type ChangeAssessment, gravestFirst } from '../../gate/findings.js';
import { presenceIn } from '../../git/sparse.js';
import { DATA_NOTE, findingText, listWithin, WAY_FORWARD } from '../advice.js';
import type { Client } from '../clients/index.js';
import { framePath } from '../frame.js';
import { guardedFiles } from './guarded.js';
import { MAX_LIST_BYTES, type Reply } from './reply.js';
import { isNews, type Session, topicsOf } from './session.js';
import { storedStart, touchedFiles } from './session-start.js';

const NOT_THE_DIFF = 'This is not the real diff: a partner that has already changed counts, though it is named here.';

/** The gate with what has landed since the artifact, which may lift a denial. */
export type Recheck = (gate: Gate, change: ChangeSet) => Promise<ChangeAssessment>;

function findingsOn(gate: Gate, edited: readonly ChangedFile[], { files, exists }: ChangeSet): Assessment[] {
  return ownOf(assessByArtifact(gate, { files: [...edited, ...files], exists }), edited);
}

function ownOf({ assessments }: ChangeAssessment, edited: readonly ChangedFile[]): Assessment[] {
  const own = new Set(edited.flatMap(namesOf));
  return gravestFirst(assessments.filter(({ path, action }) => own.has(path) && action !== 'none'));
}

/** The findings on an edit together with all that has changed before it, and with people's waivers. */
async function findingsInWorkTree(
  gate: Gate,
  edited: readonly ChangedFile[],
  session: Session,
  recheck: Recheck,
): Promise<Assessment[]> {
  const { sessionChange } = await import('./session-change.js');
  const [waivers, change] = await Promise.all([readWaivers(gate.tree), sessionChange(gate.tree, storedStart(session))]);
  const whole = { ...change, files: [...edited, ...change.files] };
  await markCosmetic(whole.files);
  const byArtifact = findingsOn({ ...gate, waivers }, edited, change);
  if (!byArtifact.some(({ action }) => action === 'deny')) return byArtifact;
  return ownOf(await recheck({ ...gate, waivers }, whole), edited);
}

/** The findings on an edit together with the partners that seem to have changed, and with people's waivers. */
async function findingsInSession(
  gate: Gate,
  edited: readonly ChangedFile[],
  alone: Assessment[],
  session: Session,
): Promise<Assessment[]> {
  const { tree, settings } = gate;
  const partners = alone.flatMap(({ missingPartners }) => missingPartners);
  if (partners.length === 0) return alone;
  const waivers = await readWaivers(tree, [...edited.flatMap(namesOf), ...partners]);
  const touched = touchedFiles(tree.root, session, partners, guardedFiles(framePath(settings)));
  return findingsOn({ ...gate, waivers }, edited, namedChange(touched, await presenceIn(tree, partners)));
}

function denial(denied: readonly Assessment[]): Reply {
  const heading =
    `${PACKAGE_NAME} denied this patch: it changes a fragile file without its partners. ` +
    'They count if they are in the same patch, or were changed before it.';
  const { text } = listWithin(denied.map(findingText), MAX_LIST_BYTES);
  return { refusal: [heading, DATA_NOTE, text, WAY_FORWARD].join('\n') };
}

function advice(findings: readonly Assessment[], session: Session, caveat?: string): Reply {
  const news = findings.filter((finding) => isNews(session, 'advice', finding));
  if (news.length === 0) return {};
  const { text, shown } = listWithin(news.map(findingText), MAX_LIST_BYTES);
  session.markTold(news.slice(0, shown).flatMap((finding) => topicsOf('advice', finding)));
  const lines = [`${PACKAGE_NAME}: what is on record about this edit. ${DATA_NOTE}`, text];
  if (caveat && news.some(({ omissions }) => omissions.length > 0)) lines.push(caveat);
  if (news[0].action === 'deny')
    lines.push(`This edit goes ahead, but the change is checked when you stop. ${WAY_FORWARD}`);
  return { forAgent: [lines.join('\n')] };
}

export async function judgeEdit(
  gate: Gate,
  files: readonly ChangedFile[],
  session: Session,
  client: Client,
  recheck: Recheck,
): Promise<Reply> {
  const lookup = new Lookup(gate.workspace);
  const edited = files.flatMap((file) => {
    const [path, from] = [file.path, file.from].map((name) => name && lookup.normalise(name, gate.tree));
    return path === undefined ? [] : [{ ...file, path, from }];
  });
  // Whether a partner exists is asked later, and only of those that would be demanded.
  const judgeAlone = (): Assessment[] =>
    findingsOn(
      gate,
      edited,
      namedChange([], () => true),
    );
  if (judgeAlone().length === 0) return {};
  await markCosmetic(edited);
  const alone = judgeAlone();
  if (client.deniesEdits && alone.some(({ action }) => action === 'deny')) {
    const findings = await findingsInWorkTree(gate, edited, session, recheck);
    const denied = findings.filter(({ action }) => action === 'deny');
    return denied.length > 0 ? denial(denied) : advice(findings, session);
  }
  if (!alone.some((finding) => isNews(session, 'advice', finding))) return {};
  return advice(await findingsInSession(gate, edited, alone, session), session, NOT_THE_DIFF);
}
