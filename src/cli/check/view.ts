// What `check` says, in the same words for every format.
import { join, relative } from 'node:path';
import type { ArtifactState, CheckResult } from '../../check/check.js';
import type { Gate } from '../../check/open.js';
import { vetCommand } from '../../check/verify/allow-list.js';
import { trailerFor } from '../../check/waivers/trailers.js';
import { PACKAGE_NAME } from '../../files/package.js';
import {
  type Action,
  type Assessment,
  compareActions,
  type Finding,
  gravest,
  gravestFirst,
  interrupts,
  type Related,
} from '../../gate/findings.js';
import { describeFinding, describeVerification, MAX_QUOTED } from '../../gate/wording.js';
import type { Evidence } from '../../model/evidence.js';
import { groupedBy } from '../../model/grouped.js';
import { folderOf, SETTINGS_PATH } from '../../model/path.js';
import { counted, plainText, shellWord } from '../../model/text.js';
import { commandForShell } from '../../workspace/evidence-command.js';

const MAX_FOLDED = 3;
/** Of one changed file's findings. */
const MAX_SHOWN = 25;
const ONLY_ARTIFACT = 'The gate read the artifact and the edit, but not the rest of the repository.';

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
  /** How far the evidence falls short, if it does. */
  limits: string[];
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
  if (partners.length === 0 || partners.length > MAX_SHOWN) return [waive];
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
    ...(restsOnFragility(assessment, findings) ? findings : gravestFirst(findings))
      .slice(0, MAX_SHOWN)
      .map(
        (finding) =>
          describeFinding(finding, assessment.tier) + (interrupts(finding.action) ? ` [${finding.code}]` : ''),
      ),
    ...(findings.length > MAX_SHOWN ? [`And ${findings.length - MAX_SHOWN} more, which --json lists.`] : []),
    ...evidence.flatMap((record) => evidenceLines(record, folderOf(gate.place))),
    ...(ways.length > 0 ? ['Ways forward:', ...ways.map((way) => `  - ${way}`)] : []),
  ].map((line) => plainText(line));
}

/** Mined fragility with nothing omitted gives a person nothing to do. With --verify, its evidence was asked for. */
function isFolded(own: readonly Finding[], { tier, waived }: Assessment, { verify }: Invocation): boolean {
  const isOnlyFragile = own.length > 0 && own.every(({ action, partner }) => action === 'annotate' && partner === null);
  return isOnlyFragile && tier !== 'ASSERTED' && waived === undefined && !verify;
}

function noteOn(folded: readonly Assessment[]): string | undefined {
  if (folded.length === 0) return undefined;
  const names = folded.slice(0, MAX_FOLDED).map(({ path }) => plainText(path));
  const more = folded.length > MAX_FOLDED ? ` and ${folded.length - MAX_FOLDED} more` : '';
  return `Fragile by history: ${names.join(', ')}${more}.`;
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
  const outcome = tallies.length > 0 ? `${tallies.join(', ')}.` : 'no finding.';
  return `Checked ${counted(assessments.length, 'file')}: ${outcome}${unchecked}`;
}

function ageOf({ commit, commitsBehind, producer, completeHistory }: ArtifactState, tip: string): string {
  if (commitsBehind !== null) return `is ${counted(commitsBehind, 'commit')} behind ${tip}.`;
  const unknown = `so how far it is behind ${tip} is unknown.`;
  if (commit !== null) return `was mined at ${commit.slice(0, 12)}, which this clone lacks, ${unknown}`;
  if (completeHistory !== null) return `was mined before the first commit, ${unknown}`;
  return `was written by ${plainText(producer, MAX_QUOTED)} and names no commit, ${unknown}`;
}

function reachOf(artifact: ArtifactState, { base, commit }: Invocation): string[] {
  const partial =
    artifact.completeHistory === false ? ['The evidence is from part of the history, so it may lack findings.'] : [];
  if (artifact.origin === 'mined' || artifact.commitsBehind === 0) return partial;
  const tip = commit === undefined ? 'HEAD' : `the parent of ${commit}`;
  return [`The artifact${base === undefined ? '' : ` of ${base}`} ${ageOf(artifact, tip)}`, ...partial];
}

export function viewOf(report: CheckResult, gate: Gate, invocation: Invocation): View {
  const findings = groupedBy(report.findings, ({ path }) => path);
  const entries = report.assessments.flatMap((assessment): Entry[] => {
    const { path } = assessment;
    const own = (findings.get(path) ?? []).toSorted((a, b) => Number(a.partner !== null) - Number(b.partner !== null));
    if (own.length === 0 || isFolded(own, assessment, invocation)) return [];
    const action = gravest(own.map((finding) => finding.action)) as Entry['action'];
    return [{ assessment, action, findings: own, linesAbout: (some) => linesOf(assessment, some, gate, invocation) }];
  });
  const note = noteOn(
    report.assessments.filter((assessment) => isFolded(findings.get(assessment.path) ?? [], assessment, invocation)),
  );
  return {
    report,
    entries,
    note,
    verdict: verdictOf(report),
    limits: [
      ...reachOf(report.artifact, invocation),
      ...(report.level === 'artifact' && report.assessments.length > 0 ? [ONLY_ARTIFACT] : []),
    ],
    ...(invocation.related && { related: report.related }),
  };
}
