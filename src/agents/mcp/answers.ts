// The four tools' answers. Their field names are those of the standard's existing server, which this one can replace.

import { isAbsolute } from 'node:path';
import { namedChange } from '../../change/change-set.js';
import { changeOfPaths } from '../../change/from-git.js';
import { assessByArtifact, type Gate } from '../../check/open.js';
import { throughSymlinks } from '../../files/disk.js';
import type { Assessment } from '../../gate/findings.js';
import { gravestFirst } from '../../gate/findings.js';
import { Lookup } from '../../gate/lookup.js';
import { isRepeated } from '../../gate/scores.js';
import { partnerBasis, SOURCE_WORDS } from '../../gate/wording.js';
import { Git } from '../../git/git.js';
import { presenceIn } from '../../git/sparse.js';
import { MinerError } from '../../model/errors.js';
import { isInManual, type Partner } from '../../model/evidence.js';
import { counted, plainText } from '../../model/text.js';
import { DATA_NOTE, findingText, fragileLine, listWithin, WAY_FORWARD } from '../advice.js';
import { boundedList, boundedRecord, MAX_RESULT } from './bounds.js';

/** Leaves room for the lines around a list. */
const MAX_LIST = MAX_RESULT - 1500;
const MAX_NAME = 500;
const MAX_FRAMEWORKS = 30;
const NOT_APPROVAL = 'Nothing on record means unknown, not safe.';

export interface Answer {
  text: string;
  result: Record<string, unknown>;
}

function textOf(heading: string, entries: readonly string[], closing: string = NOT_APPROVAL): string {
  const list = entries.length > 0 ? [DATA_NOTE, listWithin(entries, MAX_LIST).text] : [];
  return [heading, ...list, closing].join('\n');
}

function outsideText(path: string): string {
  return `${plainText(path, MAX_NAME)} lies outside the repository, where nothing can be determined.`;
}

function normalised({ tree, workspace }: Gate, paths: readonly string[]): (string | undefined)[] {
  const lookup = new Lookup(workspace);
  return paths.map((path) => lookup.normalise(isAbsolute(path) ? throughSymlinks(path) : path, tree));
}

function pathIn(gate: Gate, given: string): string {
  const [path] = normalised(gate, [given]);
  if (path !== undefined) return path;
  throw new MinerError('BAD_ARGUMENT', outsideText(given), 'Give a path from its root.');
}

/** A bare list of paths shows no strength, so files that shared only one commit stay out of it. */
function likelyPartners(lookup: Lookup, path: string): Partner[] {
  return lookup.partners(path).filter((partner) => isInManual(partner) || isRepeated(partner));
}

function partnerPaths(lookup: Lookup, path: string): string[] {
  return likelyPartners(lookup, path).map((partner) => partner.path);
}

function partnerLines(lookup: Lookup, path: string): string[] {
  const changes = lookup.generated.changeCount(path);
  return likelyPartners(lookup, path).map(
    (one) => `- Partner: ${plainText(one.path, MAX_NAME)} (${partnerBasis(one, changes)})`,
  );
}

export async function fileContext(gate: Gate, given: string): Promise<Answer> {
  const lookup = new Lookup(gate.workspace);
  const alone = namedChange([pathIn(gate, given)], await presenceIn(gate.tree));
  const [assessment] = assessByArtifact(gate, alone).assessments;
  const { path, fragile, tier, reason, evidence, message } = assessment;
  return {
    text: textOf(`If ${plainText(path, MAX_NAME)} alone changes:`, [
      findingText(assessment),
      ...partnerLines(lookup, path),
    ]),
    result: boundedRecord({
      path: given,
      fragile,
      fragility: fragile ? { tier, reason, score: lookup.fragility(path)?.score, evidence } : null,
      coChangePartners: partnerPaths(lookup, path),
      guidance: message,
      indexed: Object.hasOwn(gate.workspace.generated.fileIndex ?? {}, path),
      workspaceVersion: gate.workspace.generated.specVersion,
    }),
  };
}

export function coChangePartners(gate: Gate, given: string): Answer {
  const lookup = new Lookup(gate.workspace);
  const path = pathIn(gate, given);
  const lines = partnerLines(lookup, path);
  return {
    text: textOf(`${plainText(path, MAX_NAME)} has ${counted(lines.length, 'partner')} on record.`, lines),
    result: boundedList(partnerPaths(lookup, path), (partners) => ({ path: given, partners, count: partners.length })),
  };
}

function frameworksOf({ workspace }: Gate): Record<string, string | true> | null {
  const entries = (workspace.generated.frameworkManifest ?? [])
    .slice(0, MAX_FRAMEWORKS)
    .flatMap(({ name, version }) => (name ? [[plainText(name, 60), version ? plainText(version, 60) : true]] : []));
  return entries.length > 0 ? Object.fromEntries(entries) : null;
}

export function fragileFiles(gate: Gate, limit: number): Answer {
  const all = new Lookup(gate.workspace).fragileFiles();
  const listed = all.slice(0, limit);
  const entries = listed.map(({ path, reason, source, score }) => ({
    path,
    reason: `${reason} (${SOURCE_WORDS[source]})`,
    score,
  }));
  const framework = frameworksOf(gate);
  const workspaceVersion = gate.workspace.generated.specVersion;
  return {
    text: textOf(`${listed.length} of ${counted(all.length, 'fragile file')}.`, listed.map(fragileLine)),
    result: boundedList(entries, (files) => ({
      count: files.length,
      total: all.length,
      workspaceVersion,
      framework,
      files,
    })),
  };
}

function unassessed(path: string): Assessment {
  const nothing = { fragile: false, tier: null, evidence: [], missingPartners: [], omissions: [] };
  return { path, action: 'none', ...nothing, message: outsideText(path) };
}

export async function changeAssessment(gate: Gate, paths: readonly string[]): Promise<Answer> {
  const lookup = new Lookup(gate.workspace);
  const normal = normalised(gate, paths);
  const outside = paths.filter((_, index) => normal[index] === undefined);
  const change = await changeOfPaths(
    new Git(gate.tree.root),
    gate.tree,
    normal.filter((path) => path !== undefined),
  );
  const { action, assessments } = assessByArtifact(gate, change);
  const ordered = gravestFirst([...outside.map(unassessed), ...assessments]);
  const notable = ordered.filter((finding) => finding.action !== 'none' || outside.includes(finding.path));
  const entries = ordered.map(({ path, fragile, tier, reason, evidence, missingPartners, action, message }) => {
    const coChangePartners = partnerPaths(lookup, path);
    return { path, fragile, tier, reason, evidence, coChangePartners, missingPartners, action, message };
  });
  const workspaceVersion = gate.workspace.generated.specVersion;
  return {
    text: textOf(`Action: ${action}.`, notable.map(findingText), action === 'deny' ? WAY_FORWARD : NOT_APPROVAL),
    result: boundedList(entries, (assessments) => ({ action, workspaceVersion, assessments })),
  };
}
