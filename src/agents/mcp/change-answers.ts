// The answers about a change, for which the gate also reads the repository's content.
import { changeOfPaths, workTreeChange } from '../../change/from-git.js';
import type { RepositoryAssessment } from '../../check/in-repository.js';
import { type Gate, openGate } from '../../check/open.js';
import { type Assessment, gravest, gravestFirst } from '../../gate/findings.js';
import { Lookup } from '../../gate/lookup.js';
import { MAX_RELATED } from '../../gate/related.js';
import { describeReasons } from '../../gate/wording.js';
import { Git } from '../../git/git.js';
import type { WorkTree } from '../../git/locate.js';
import { counted, plainText } from '../../model/text.js';
import { findingText, WAY_FORWARD } from '../advice.js';
import { assessInTime } from '../assess.js';
import { type Answer, answerOf, MAX_NAME, NOT_APPROVAL } from './answer.js';
import { boundedList } from './bounds.js';
import { partnerPaths } from './file-answers.js';
import { locate, outsideText } from './places.js';

/** Codex waits a minute for a tool. */
const READING_MS = 40_000;

type Judged = RepositoryAssessment & { gate: Gate };

/** Without `paths`, all that is uncommitted. A path that names nothing yet is a file that the agent means to add. */
async function judge(gate: Gate, paths: readonly string[] | undefined, deadline: AbortSignal): Promise<Judged> {
  const git = new Git(gate.tree.root);
  const change = await (paths ? changeOfPaths(git, gate.tree, paths) : workTreeChange(git, gate.tree));
  for (const file of change.files) if (file.status === 'modified' && !change.exists(file.path)) file.status = 'added';
  return { gate, ...(await assessInTime(gate, change, deadline)) };
}

/** Files in different worktrees are different changes. */
async function judgeAll(
  tree: WorkTree,
  given: readonly string[] | undefined,
): Promise<{ judged: Judged[]; outside: string[] }> {
  const deadline = AbortSignal.timeout(READING_MS);
  if (!given) return { judged: [await judge(await openGate(tree.root), undefined, deadline)], outside: [] };
  const { found, outside } = await locate(tree, given);
  return { judged: await Promise.all(found.map(({ gate, paths }) => judge(gate, paths, deadline))), outside };
}

function levelOf(judged: readonly Judged[]): Judged['level'] {
  return judged.every(({ level }) => level === 'repository') ? 'repository' : 'artifact';
}

function unassessed(path: string): Assessment & { coChangePartners: string[] } {
  const nothing = {
    fragile: false,
    tier: null,
    evidence: [],
    coChangePartners: [],
    missingPartners: [],
    omissions: [],
  };
  return { path, action: 'none', ...nothing, message: outsideText(path) };
}

export async function changeAssessment(tree: WorkTree, paths: readonly string[]): Promise<Answer> {
  const { judged, outside } = await judgeAll(tree, paths);
  const assessed = judged.flatMap(({ gate, assessments }) => {
    const lookup = new Lookup(gate.workspace);
    return assessments.map((one) => ({ ...one, coChangePartners: partnerPaths(lookup, one.path) }));
  });
  const ordered = gravestFirst([...outside.map(unassessed), ...assessed]);
  const notable = ordered.filter((finding) => finding.action !== 'none' || outside.includes(finding.path));
  const entries = ordered.map(({ omissions: _, waived: __, ...entry }) => entry);
  const action = gravest(judged.map((one) => one.action));
  const fields = { action, workspaceVersion: judged[0].gate.workspace.generated.specVersion, level: levelOf(judged) };
  return answerOf(
    `Action: ${action}.`,
    notable.map(findingText),
    boundedList(entries, (assessments) => ({ ...fields, assessments })),
    [action === 'deny' ? WAY_FORWARD : NOT_APPROVAL, ...judged.flatMap(({ notes }) => notes)],
  );
}

export async function relatedFiles(tree: WorkTree, paths: readonly string[] | undefined): Promise<Answer> {
  const { judged, outside } = await judgeAll(tree, paths);
  const changedCount = judged.reduce((sum, { assessments }) => sum + assessments.length, 0);
  const entries = judged
    .flatMap(({ related }) => related)
    .sort((a, b) => b.score - a.score)
    .slice(0, MAX_RELATED)
    .map((one) => ({ ...one, message: describeReasons(one) }));
  const isClean = paths === undefined && changedCount === 0;
  return answerOf(
    `${counted(entries.length, 'file')} worth a look, for a change of ${counted(changedCount, 'file')}.`,
    entries.map(({ path, message }) => `- ${plainText(path, MAX_NAME)}: ${plainText(message, 2 * MAX_NAME)}`),
    boundedList(entries, (related) => ({ changedCount, level: levelOf(judged), related })),
    [
      NOT_APPROVAL,
      ...(isClean ? ['The work tree has no uncommitted change. Give the paths that you mean.'] : []),
      ...judged.flatMap(({ notes }) => notes),
      ...outside.map(outsideText),
    ],
  );
}
