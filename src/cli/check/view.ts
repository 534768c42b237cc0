// What `check` says, in the same words for every format.
import { join, relative } from 'node:path';
import type { ArtifactState, CheckReport } from '../../check/check.js';
import type { Subject } from '../../check/subject.js';
import { vetCommand } from '../../check/verify/allow-list.js';
import { trailerFor } from '../../check/waivers/trailers.js';
import { PACKAGE_NAME } from '../../files/package.js';
import { type Action, type Assessment, compareActions, type Omission } from '../../gate/findings.js';
import { Lookup } from '../../gate/lookup.js';
import { describeVerification, MAX_QUOTED, partnerBasis, SOURCE_WORDS } from '../../gate/wording.js';
import type { Evidence } from '../../model/evidence.js';
import { folderOf, SETTINGS_PATH } from '../../model/path.js';
import { counted, plainText, shellWord } from '../../model/text.js';
import { commandForShell } from '../../workspace/evidence-command.js';

export interface Finding {
  assessment: Assessment;
  action: Exclude<Action, 'none'>;
  /** Printable lines: what is recorded, the evidence, and for a finding that fails the check, the ways forward. */
  lines: string[];
}

export interface View {
  report: CheckReport;
  findings: Finding[];
  verdict: string;
  reach: string;
}

interface Invocation {
  base?: string;
  failOn: Action;
}

function fragilityLines({ path, tier, reason = '' }: Assessment, lookup: Lookup): string[] {
  const source = lookup.fragility(path)?.source;
  if (!source) return [];
  const standing = tier === 'ASSERTED' ? 'Said to be fragile, without evidence' : 'Fragile';
  return [`${standing} (${tier}): ${plainText(reason, MAX_QUOTED)}; ${SOURCE_WORDS[source]}.`];
}

function omissionLine(omission: Omission, changeCount: number | undefined): string {
  const waived = omission.waived === undefined ? '' : ` Waived: ${plainText(omission.waived, MAX_QUOTED)}`;
  return `Omits ${omission.path}: ${partnerBasis(omission, changeCount)}.${waived}`;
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

function waysForward({ path, omissions }: Assessment, root: string, base: string | undefined): string[] {
  const partners = omissions.filter(({ waived }) => waived === undefined).map((omission) => omission.path);
  const exception =
    base === undefined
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

function linesOf(assessment: Assessment, subject: Subject, lookup: Lookup, { base, failOn }: Invocation): string[] {
  const { path, action, omissions, evidence, waived } = assessment;
  const ways = compareActions(action, failOn) <= 0 ? waysForward(assessment, subject.tree.root, base) : [];
  return [
    ...fragilityLines(assessment, lookup),
    ...omissions.map((omission) => omissionLine(omission, lookup.generated.changeCount(path))),
    ...(waived !== undefined && omissions.length === 0 ? [`Waived: ${plainText(waived, MAX_QUOTED)}`] : []),
    ...evidence.flatMap((record) => evidenceLines(record, folderOf(subject.place))),
    ...(ways.length > 0 ? ['Ways forward:', ...ways.map((way) => `  - ${way}`)] : []),
  ].map((line) => plainText(line));
}

function verdictOf({ assessments, outside, unknown }: CheckReport): string {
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

function ageOf({ commit, commitsBehind, producer, completeHistory }: ArtifactState): string {
  if (commitsBehind !== null) return `is ${counted(commitsBehind, 'commit')} behind HEAD.`;
  const unknown = 'so how far it is behind HEAD is unknown.';
  if (commit !== null) return `was mined at ${commit.slice(0, 12)}, which this clone lacks, ${unknown}`;
  if (completeHistory !== null) return `was mined before the first commit, ${unknown}`;
  return `was written by ${plainText(producer, MAX_QUOTED)} and names no commit, ${unknown}`;
}

function reachOf(artifact: ArtifactState, base: string | undefined): string {
  const partial =
    artifact.completeHistory === false ? ' It saw only part of the history, so it may lack findings.' : '';
  return `The artifact${base === undefined ? '' : ` of ${base}`} ${ageOf(artifact)}${partial}`;
}

export function viewOf(report: CheckReport, subject: Subject, invocation: Invocation): View {
  const lookup = new Lookup(subject.workspace);
  const findings = report.assessments.flatMap((assessment): Finding[] => {
    const { action } = assessment;
    return action === 'none' ? [] : [{ assessment, action, lines: linesOf(assessment, subject, lookup, invocation) }];
  });
  return { report, findings, verdict: verdictOf(report), reach: reachOf(report.artifact, invocation.base) };
}
