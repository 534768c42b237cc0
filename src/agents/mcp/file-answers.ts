// The answers that the artifact alone gives. Their field names are those of the standard's existing server.
import { namedChange } from '../../change/change-set.js';
import { assessByArtifact, type Gate } from '../../check/open.js';
import { Lookup } from '../../facts/lookup.js';
import { describeReasons, partnerBasis, SOURCE_WORDS } from '../../gate/wording.js';
import type { WorkTree } from '../../git/locate.js';
import { presenceIn } from '../../git/sparse.js';
import { counted, plainText } from '../../model/text.js';
import { findingText, fragileLine } from '../advice.js';
import { type Answer, answerOf, MAX_NAME } from './answer.js';
import { boundedList, boundedRecord } from './bounds.js';
import { type FolderRecord, folderRecord, likelyPartners } from './folders.js';
import { locateOne } from './places.js';

const MAX_FRAMEWORKS = 30;

export function partnerPaths(lookup: Lookup, path: string): string[] {
  return likelyPartners(lookup, path).map((partner) => partner.path);
}

function partnerLines(lookup: Lookup, path: string): string[] {
  const changes = lookup.generated.changeCount(path);
  return likelyPartners(lookup, path).map(
    (one) => `- Partner: ${plainText(one.path, MAX_NAME)} (${partnerBasis(one, one.of ?? changes)})`,
  );
}

function outsidePartnerLines({ partners }: FolderRecord): string[] {
  return partners.map(
    (one) => `- Partner: ${plainText(one.path, MAX_NAME)} (${plainText(describeReasons(one), MAX_NAME)})`,
  );
}

/** The fields of a file's context, told by the folder's most fragile file. */
function folderContext({ workspace }: Gate, given: string, record: FolderRecord): Answer {
  const { fragileFiles, partners, isIndexed, message } = record;
  const [worst] = fragileFiles;
  return answerOf(
    message,
    [...fragileFiles.map(fragileLine), ...outsidePartnerLines(record)],
    boundedRecord({
      path: given,
      fragile: worst !== undefined,
      fragility: worst
        ? { tier: worst.tier, reason: `${worst.path}: ${worst.reason}`, score: worst.score, evidence: worst.evidence }
        : null,
      fragileFiles: fragileFiles.map(({ path, reason, score }) => ({ path, reason, score })),
      coChangePartners: partners.map(({ path }) => path),
      guidance: message,
      indexed: isIndexed,
      workspaceVersion: workspace.generated.specVersion,
    }),
  );
}

export async function fileContext(tree: WorkTree, given: string): Promise<Answer> {
  const { gate, path, isFolder } = await locateOne(tree, given);
  const lookup = new Lookup(gate.workspace);
  if (isFolder) return folderContext(gate, given, folderRecord(lookup, path));
  const alone = namedChange([path], await presenceIn(gate.tree));
  const [assessment] = assessByArtifact(gate, alone).assessments;
  const { fragile, tier, reason, evidence, message } = assessment;
  return answerOf(
    `If ${plainText(path, MAX_NAME)} alone changes:`,
    [findingText(assessment), ...partnerLines(lookup, path)],
    boundedRecord({
      path: given,
      fragile,
      fragility: fragile ? { tier, reason, score: lookup.fragility(path)?.score, evidence } : null,
      coChangePartners: partnerPaths(lookup, path),
      guidance: message,
      indexed: Object.hasOwn(gate.workspace.generated.fileIndex ?? {}, path),
      workspaceVersion: gate.workspace.generated.specVersion,
    }),
  );
}

export async function coChangePartners(tree: WorkTree, given: string): Promise<Answer> {
  const { gate, path, isFolder } = await locateOne(tree, given);
  const lookup = new Lookup(gate.workspace);
  const folder = isFolder ? folderRecord(lookup, path) : undefined;
  const lines = folder ? outsidePartnerLines(folder) : partnerLines(lookup, path);
  const paths = folder ? folder.partners.map((one) => one.path) : partnerPaths(lookup, path);
  return answerOf(
    `${plainText(path || '.', MAX_NAME)} has ${counted(lines.length, 'partner')} on record.`,
    lines,
    boundedList(paths, (partners) => ({ path: given, partners, count: partners.length })),
  );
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
  return answerOf(
    `${listed.length} of ${counted(all.length, 'fragile file')}.`,
    listed.map(fragileLine),
    boundedList(entries, (files) => ({
      count: files.length,
      total: all.length,
      workspaceVersion,
      framework,
      files,
    })),
  );
}
