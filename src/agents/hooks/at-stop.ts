import { type ChangeSet, namesOf } from '../../change/change-set.js';
import { openGate } from '../../check/open.js';
import { isSamePlace } from '../../files/destination.js';
import { type Finding, gravestFirst } from '../../gate/findings.js';
import { findRepository, locateWorkTree, type WorkTree } from '../../git/locate.js';
import { assessInTime } from '../assess.js';
import type { HookEvent } from './event.js';
import { watchedFrame } from './framing.js';
import { guardedFiles, guardedNotice } from './guarded.js';
import { combined, orNoDetermination, type Reply } from './reply.js';
import { Session } from './session.js';
import { changedSince, fingerprint, sessionChange, waiversCommitted } from './session-change.js';
import { type SessionStart, storedStart } from './session-start.js';
import { NOTHING_FOUND, type Review, verdictOn } from './stop-verdict.js';
import { standsIn, visitedTrees } from './visits.js';

/** Half of what the clients give a hook. */
const READING_MS = 15_000;

/** That two files usually change together, the agent has heard at its edit. */
function isSpecific({ partner, reasons }: Finding): boolean {
  return partner !== null && reasons.some(({ kind }) => kind !== 'co-change');
}

/** The whole change set is assessed, since a partner counts whoever changed it; the agent answers for its own files. */
async function review(
  root: string,
  own: ReadonlySet<string>,
  change: ChangeSet,
  start: SessionStart | undefined,
  deadline: AbortSignal,
): Promise<Review> {
  const [gate, committed] = await Promise.all([openGate(root), waiversCommitted(root, start)]);
  const waivers = [...committed, ...gate.waivers];
  const { assessments, findings, notes } = await assessInTime({ ...gate, waivers }, change, deadline, {
    findingsOnly: true,
  });
  const warnings = findings.filter(({ path, action }) => own.has(path) && action === 'warn');
  return {
    assessments: gravestFirst(assessments.filter(({ path }) => own.has(path))),
    questions: gate.settings.askAtStop ? warnings.filter(isSpecific) : [],
    notes,
  };
}

function guardedChanges(root: string, paths: readonly string[], session: Session): Reply {
  const topicOf = (path: string): string => `stop guarded ${path} ${fingerprint(root, path)}`;
  const news = paths.filter((path) => !session.wasTold(topicOf(path)));
  session.markTold(news.map(topicOf));
  return { forPerson: news.map((path) => guardedNotice(path, 'has changed')) };
}

/** A count that has not risen since the last stop belongs to an earlier turn. */
function isContinued({ continued, continuations = 0 }: HookEvent, session: Session): boolean {
  if (continuations === 0) return continued;
  const topic = `stop continuation ${continuations}`;
  const hasRisen = !session.wasTold(topic);
  session.markTold([topic]);
  return hasRisen;
}

async function stopIn(tree: WorkTree, event: HookEvent, deadline: AbortSignal): Promise<Reply> {
  const { root } = tree;
  const session = new Session(tree, event);
  session.forget('frame');
  const mayBlock = !isContinued(event, session);
  const start = storedStart(session);
  const change = await sessionChange(tree, start);
  const changed = change.files.flatMap(namesOf);
  const own = new Set(changedSince(root, start, changed, changed));
  const guarded = changedSince(root, start, guardedFiles(await watchedFrame(root)), changed);
  const verdict = await orNoDetermination(async () =>
    verdictOn(own.size > 0 ? await review(root, own, change, start, deadline) : NOTHING_FOUND, session, {
      mayBlock,
      knowsStart: start !== undefined,
      elsewhere: standsIn(tree, event) ? undefined : root,
    }),
  );
  const reply = combined(guardedChanges(root, guarded, session), verdict);
  // The person hears of a subagent's work when its parent stops.
  return event.moment === 'stop' ? reply : { refusal: reply.refusal };
}

/**
 * The agent may have walked into a submodule or out of the project, so the repository where it began counts as well.
 * A subagent answers only for worktrees of its own: in a shared one, the rest of the change may be another's to make.
 */
async function foldersToCheck(event: HookEvent): Promise<string[]> {
  const [home, here] = [event.project, event.cwd].map((folder) => (folder ? findRepository(folder) : undefined));
  const known = [home, here].filter((tree): tree is WorkTree => tree?.root !== undefined);
  const visited = [];
  for (const tree of known) visited.push(...(await visitedTrees(tree, event)));
  const isSubagent = event.moment === 'subagent-stop';
  const own = visited.filter(({ visitor }) => !isSubagent || (visitor !== undefined && visitor === event.agent));
  const folders = [...own.map(({ tree }) => tree.root), ...(isSubagent ? [] : [here?.root ?? event.cwd])];
  return folders.filter((folder, at) => folders.findIndex((other) => isSamePlace(other, folder)) === at);
}

export async function atStop(event: HookEvent): Promise<Reply> {
  const deadline = AbortSignal.timeout(READING_MS);
  const replies = (await foldersToCheck(event)).map((folder) =>
    orNoDetermination(() => stopIn(locateWorkTree(folder), event, deadline)),
  );
  return combined(...(await Promise.all(replies)));
}
