// What `check` says, in the same words for every format.
import { join, relative } from 'node:path';
import type { ArtifactState, CheckResult } from '../../check/check.js';
import type { Gate } from '../../check/open.js';
import { vetCommand } from '../../check/verify/allow-list.js';
import { trailerFor } from '../../check/waivers/trailers.js';
import { PACKAGE_NAME } from '../../files/package.js';
import { findingsByPath } from '../../gate/assess.js';
import { type Action, type Assessment, compareActions, type Finding, type Related } from '../../gate/findings.js';
import { describeFinding, describeVerification, MAX_QUOTED } from '../../gate/wording.js';
import type { Evidence } from '../../model/evidence.js';
import { folderOf, SETTINGS_PATH } from '../../model/path.js';
import { counted, plainText, shellWord } from '../../model/text.js';
import { commandForShell } from '../../workspace/evidence-command.js';

const MAX_FOLDED = 3;
const LEVELS: Record<CheckResult['level'], string> = {
  artifact: 'The gate read the artifact and the edit, but not the rest of the repository.',
  repository: "The gate read the artifact, the edit, and the repository's files and recent diffs.",
};

/** What is shown about one changed file. */
export interface Entry {
  assessment: Assessment;
  action: Exclude<Action, 'none'>;
  /** Its fragility first. */
  findings: Finding[];
  /** Printable lines: what is recorded, the evidence, and for a finding that fails the check, the ways forward. */
  linesAbout(findings: readonly Finding[]): string[];
}

export interface View {
  report: CheckResult;
  entries: Entry[];
  /** One line for all the files that are only fragile. */
  note?: string;
  verdict: string;
  reach: string;
  /** Which level of evidence the gate had. */
  level: string;
  /** Present when it was asked for. */
  related?: Related[];
}

interface Invocation {
  base?: string;
  commit?: string;
  verify?: boolean;
  related?: boolean;
  failOn: Action;
}

/** A command off the allow-list is never offered for pasting. */
function evidenceLines({ source, claim, command, verification }: Evidence, folder: string): string[] {
  const lines = [`Evidence: ${plainText(claim, MAX_QUOTED)}`];
  if (command !== undefined && 'args' in vetCommand(command, folder)) {
    // Mined commands work from any folder.
    lines.push(`  ${commandForShell(command)}${source === 'mined' ? '' : `  # in ${folder || '.'}/`}`);
  }
  if (verification) lines.push(`  Re-run here: ${describeVerification(verification)}.`);
  return lines;
}

function waiveCommand(root: string, path: string): string {
  const typed = relative(process.cwd(), join(root, path)).replace(/^-/, './-');
  return `${PACKAGE_NAME} waive ${shellWord(typed)} --reason '<why>'`;
}

function waysForward(path: string, findings: readonly Finding[], root: string, { base, commit }: Invocation): string[] {
  const partners = [...new Set(findings.flatMap(({ partner, waived }) => (waived ? [] : (partner ?? []))))];
  const exception =
    base === undefined && commit === undefined
      ? `until the next commit: ${waiveCommand(root, path)}`
      : `with a commit trailer: ${trailerFor({ path, reason: '<why>' })}`;
  const waive = `Have a person waive it ${exception}`;
  if (partners.length === 0) return [waive];
  const pairs = partners.map((partner) => JSON.stringify([path, partner])).join(', ');
  return [
    `Make the matching change in ${partners.join(' and ')}.`,
    waive,
    `If they no longer belong together, add ${pairs} to "silence" in ${SETTINGS_PATH}${base ? ` on ${base}` : ''}.`,
  ];
}

/** A warning of an omission stands without the file's reverts, which would only bury it. */
function restsOnFragility({ action }: Assessment, findings: readonly Finding[]): boolean {
  return action !== 'warn' || findings.some(({ partner, action }) => partner === null && action === 'warn');
}

function linesOf(assessment: Assessment, findings: readonly Finding[], gate: Gate, invocation: Invocation): string[] {
  const ways = findings.some(({ action }) => compareActions(action, invocation.failOn) <= 0)
    ? waysForward(assessment.path, findings, gate.tree.root, invocation)
    : [];
  const evidence = invocation.verify || restsOnFragility(assessment, findings) ? assessment.evidence : [];
  return [
    ...findings.map((finding) => describeFinding(finding, assessment.tier)),
    ...evidence.flatMap((record) => evidenceLines(record, folderOf(gate.place))),
    ...(ways.length > 0 ? ['Ways forward:', ...ways.map((way) => `  - ${way}`)] : []),
  ].map((line) => plainText(line));
}

/** Mined fragility with nothing omitted gives a person nothing to do. With --verify, its evidence was asked for. */
function isFolded({ action, tier, waived }: Assessment, { verify }: Invocation): boolean {
  return action === 'annotate' && tier !== 'ASSERTED' && waived === undefined && !verify;
}

function noteOn(folded: readonly Assessment[]): string | undefined {
  if (folded.length === 0) return undefined;
  const names = folded.slice(0, MAX_FOLDED).map(({ path }) => plainText(path));
  const more = folded.length > MAX_FOLDED ? ` and ${folded.length - MAX_FOLDED} more` : '';
  return `Fragile by history, with nothing omitted: ${names.join(', ')}${more}.`;
}

function verdictOf({ assessments, outside, unknown }: CheckResult): string {
  const count = (test: (assessment: Assessment) => boolean): number => assessments.filter(test).length;
  const tallies = Object.entries({
    denied: count(({ action }) => action === 'deny'),
    'with a warning': count(({ action }) => action === 'warn'),
    waived: count(({ waived }) => waived !== undefined),
    'with a note': count(({ action, waived }) => action === 'annotate' && waived === undefined),
  }).flatMap(([label, files]) => (files > 0 ? [`${files} ${label}`] : []));
  const slips = outside.length + unknown.length;
  const unchecked = slips > 0 ? ` ${counted(slips, 'given path')} could not be checked.` : '';
  if (assessments.length === 0) return `No changed file was checked.${unchecked}`;
  const outcome = tallies.length > 0 ? `${tallies.join(', ')}.` : 'no finding is recorded. That is not approval.';
  return `Checked ${counted(assessments.length, 'file')}: ${outcome}${unchecked}`;
}

function ageOf({ commit, commitsBehind, producer, completeHistory }: ArtifactState, tip: string): string {
  if (commitsBehind !== null) return `is ${counted(commitsBehind, 'commit')} behind ${tip}.`;
  const unknown = `so how far it is behind ${tip} is unknown.`;
  if (commit !== null) return `was mined at ${commit.slice(0, 12)}, which this clone lacks, ${unknown}`;
  if (completeHistory !== null) return `was mined before the first commit, ${unknown}`;
  return `was written by ${plainText(producer, MAX_QUOTED)} and names no commit, ${unknown}`;
}

function reachOf(artifact: ArtifactState, { base, commit }: Invocation): string {
  const partial =
    artifact.completeHistory === false ? ' It saw only part of the history, so it may lack findings.' : '';
  const parent = commit === undefined ? undefined : `the parent of ${commit}`;
  if (artifact.origin === 'mined')
    return `The evidence was mined just now, from ${base ?? parent ?? 'HEAD'}.${partial}`;
  return `The artifact${base === undefined ? '' : ` of ${base}`} ${ageOf(artifact, parent ?? 'HEAD')}${partial}`;
}

export function viewOf(report: CheckResult, gate: Gate, invocation: Invocation): View {
  const findings = findingsByPath(report.findings);
  const entries = report.assessments.flatMap((assessment): Entry[] => {
    const { action, path } = assessment;
    if (action === 'none' || isFolded(assessment, invocation)) return [];
    const own = (findings.get(path) ?? []).toSorted((a, b) => Number(a.partner !== null) - Number(b.partner !== null));
    return [{ assessment, action, findings: own, linesAbout: (some) => linesOf(assessment, some, gate, invocation) }];
  });
  const note = noteOn(report.assessments.filter((assessment) => isFolded(assessment, invocation)));
  return {
    report,
    entries,
    note,
    verdict: verdictOf(report),
    reach: reachOf(report.artifact, invocation),
    level: LEVELS[report.level],
    ...(invocation.related && { related: report.related }),
  };
}
