import { type ChangeSet, namesOf } from '../../change/change-set.js';
import { assessByArtifact, openGate } from '../../check/open.js';
import { PACKAGE_NAME } from '../../files/package.js';
import type { Assessment } from '../../gate/findings.js';
import { gravestFirst } from '../../gate/findings.js';
import { findRepository, locateWorkTree } from '../../git/locate.js';
import { counted } from '../../model/text.js';
import { DATA_NOTE, findingText, listWithin, WAY_FORWARD } from '../advice.js';
import type { HookEvent } from './event.js';
import { enabledFrame } from './framing.js';
import { guardedFiles, guardedNotice } from './guarded.js';
import { combined, MAX_LIST_BYTES, orNoDetermination, type Reply } from './reply.js';
import { isNews, Session, topicsOf } from './session.js';
import { changedSince, fingerprint, sessionChange, waiversCommitted } from './session-change.js';
import { type SessionStart, storedStart } from './session-start.js';

const WARNINGS_SHOWN = 5;
const NO_START = 'The start of this session was not recorded, so this covers all uncommitted changes, yours or not.';

/** The whole change set is assessed, since a partner counts whoever changed it; the agent answers for its own files. */
async function findingsOn(
  root: string,
  own: readonly string[],
  change: ChangeSet,
  start: SessionStart | undefined,
): Promise<Assessment[]> {
  const [gate, committed] = await Promise.all([openGate(root), waiversCommitted(root, start)]);
  const { assessments } = assessByArtifact({ ...gate, waivers: [...committed, ...gate.waivers] }, change);
  const isOwn = new Set(own);
  return gravestFirst(assessments.filter(({ path }) => isOwn.has(path)));
}

function block(denied: readonly Assessment[], session: Session, knowsStart: boolean): Reply {
  session.markTold(denied.flatMap((finding) => topicsOf('stop blocked', finding)));
  const heading = `${PACKAGE_NAME}: before you finish, a fragile file has changed without its partners.`;
  const { text } = listWithin(denied.map(findingText), MAX_LIST_BYTES);
  return { refusal: [heading, ...(knowsStart ? [] : [NO_START]), DATA_NOTE, text, WAY_FORWARD].join('\n') };
}

function noticeOf({ action, message }: Assessment): string {
  if (action !== 'deny') return message;
  return `the agent stopped with a denial standing. ${message} See \`${PACKAGE_NAME} check\`.`;
}

/** Waived findings are among these, so a waiver that the agent made for itself does not go unseen. */
function leftForPerson(findings: readonly Assessment[], session: Session): Reply {
  const news = findings.filter((finding) => finding.omissions.length > 0 && isNews(session, 'stop noted', finding));
  session.markTold(news.flatMap((finding) => topicsOf('stop noted', finding)));
  const warned = news.filter(({ action }) => action === 'warn');
  const shown = [...news.filter(({ action }) => action !== 'warn'), ...warned.slice(0, WARNINGS_SHOWN)];
  const rest = news.length - shown.length;
  return { forPerson: [...shown.map(noticeOf), ...(rest > 0 ? [`and ${counted(rest, 'more warning')}.`] : [])] };
}

function guardedChanges(root: string, paths: readonly string[], session: Session): Reply {
  const topicOf = (path: string): string => `stop guarded ${path} ${fingerprint(root, path)}`;
  const news = paths.filter((path) => !session.wasTold(topicOf(path)));
  session.markTold(news.map(topicOf));
  return { forPerson: news.map((path) => guardedNotice(path, 'has changed')) };
}

async function stopIn(folder: string, event: HookEvent): Promise<Reply> {
  const tree = locateWorkTree(folder);
  const { root } = tree;
  const session = new Session(tree, event);
  session.forget('frame');
  const start = storedStart(session);
  const change = await sessionChange(tree, start);
  const changed = change.files.flatMap(namesOf);
  const own = changedSince(root, start, changed, changed);
  const guarded = changedSince(root, start, guardedFiles(await enabledFrame(root)), changed);
  const verdict = await orNoDetermination(async () => {
    const findings = own.length > 0 ? await findingsOn(root, own, change, start) : [];
    const denied = findings.filter(({ action }) => action === 'deny');
    if (denied.length === 0) session.forget('stop blocked');
    const isDue = !event.continued && denied.some((finding) => isNews(session, 'stop blocked', finding));
    return isDue ? block(denied, session, start !== undefined) : leftForPerson(findings, session);
  });
  return combined(guardedChanges(root, guarded, session), verdict);
}

/** The agent may have walked into a submodule or out of the project, so the tree where it began is checked as well. */
export async function atStop(event: HookEvent): Promise<Reply> {
  const home = event.project === undefined ? undefined : findRepository(event.project)?.root;
  const hasLeft = home !== undefined && home !== findRepository(event.cwd)?.root;
  const beganThere = hasLeft && storedStart(new Session(locateWorkTree(home), event)) !== undefined;
  const folders = beganThere ? [home, event.cwd] : [event.cwd];
  return combined(...(await Promise.all(folders.map((folder) => orNoDetermination(() => stopIn(folder, event))))));
}
