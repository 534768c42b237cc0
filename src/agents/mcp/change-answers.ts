// The answers about a change, for which the gate also reads the repository's content.
import { changeOfPaths, withAbsentAsNew, workTreeChange } from '../../change/from-git.js';
import type { RepositoryAssessment } from '../../check/in-repository.js';
import { type Gate, openGate } from '../../check/open.js';
import { Lookup } from '../../facts/lookup.js';
import { type Assessment, gravest, gravestFirst } from '../../gate/findings.js';
import { MAX_RELATED } from '../../gate/related.js';
import { describeReasons } from '../../gate/wording.js';
import { Git } from '../../git/git.js';
import type { WorkTree } from '../../git/locate.js';
import { counted, plainText } from '../../model/text.js';
import { findingText, WAY_FORWARD } from '../advice.js';
import { assessInTime } from '../assess.js';
import { type Answer, answerOf, MAX_NAME, NOT_APPROVAL, READING_MS } from './answer.js';
import { boundedList } from './bounds.js';
import { partnerPaths } from './file-answers.js';
import { type FolderRecord, folderRecord } from './folders.js';
import { locate, outsideText } from './places.js';

type Judged = RepositoryAssessment & { gate: Gate; folders: (FolderRecord & { path: string })[] };

/** Without `paths`, all that is uncommitted. A folder stands for the changes in it, and brings its own record. */
async function judge(
  gate: Gate,
  deadline: AbortSignal,
  paths?: readonly string[],
  folders: readonly string[] = [],
): Promise<Judged> {
  const git = new Git(gate.tree.root);
  const change = await (paths ? changeOfPaths(git, gate.tree, paths, folders) : workTreeChange(git, gate.tree));
  const records = folders.map((path) => ({ path: path || '.', ...folderRecord(new Lookup(gate.workspace), path) }));
  return { gate, folders: records, ...(await assessInTime(gate, withAbsentAsNew(change), deadline)) };
}

/** Files in different worktrees are different changes. */
async function judgeAll(
  tree: WorkTree,
  given: readonly string[] | undefined,
): Promise<{ judged: Judged[]; outside: string[] }> {
  const deadline = AbortSignal.timeout(READING_MS);
  if (!given) return { judged: [await judge(await openGate(tree.root), deadline)], outside: [] };
  const { found, outside } = await locate(tree, given);
  return {
    judged: await Promise.all(found.map(({ gate, paths, folders }) => judge(gate, deadline, paths, folders))),
    outside,
  };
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

function folderAssessment({
  path,
  fragileFiles: [worst],
  partners,
  message,
}: Judged['folders'][number]): ReturnType<typeof unassessed> {
  const fragile =
    worst &&
    ({ action: 'annotate', fragile: true, tier: worst.tier, reason: worst.reason, evidence: worst.evidence } as const);
  return { ...unassessed(path), ...fragile, coChangePartners: partners.map((one) => one.path), message };
}

export async function changeAssessment(tree: WorkTree, paths: readonly string[]): Promise<Answer> {
  const { judged, outside } = await judgeAll(tree, paths);
  const assessed = judged.flatMap(({ gate, assessments }) => {
    const lookup = new Lookup(gate.workspace);
    return assessments.map((one) => ({ ...one, coChangePartners: partnerPaths(lookup, one.path) }));
  });
  const unjudged = [...outside.map(unassessed), ...judged.flatMap(({ folders }) => folders.map(folderAssessment))];
  const ordered = gravestFirst([...unjudged, ...assessed]);
  const notable = ordered.filter((finding) => finding.action !== 'none' || unjudged.includes(finding));
  const entries = ordered.map(({ omissions: _, waived: __, ...entry }) => entry);
  const action = gravest([...judged, ...unjudged].map((one) => one.action));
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
    .flatMap(({ related, folders, assessments }) => [
      ...related,
      ...folders
        .flatMap(({ partners }) => partners)
        .filter(({ path }) => assessments.every((one) => one.path !== path)),
    ])
    .sort((a, b) => b.score - a.score)
    .filter(({ path }, at, all) => all.findIndex((one) => one.path === path) === at)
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
      ...judged.flatMap(({ notes, folders }) => [...folders.map(({ message }) => message), ...notes]),
      ...outside.map(outsideText),
    ],
  );
}
