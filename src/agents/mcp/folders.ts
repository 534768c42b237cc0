// What the artifact records of a folder: the fragile files in it, and the files outside it that change with its own.
import type { Lookup } from '../../facts/lookup.js';
import { isRepeated, pairReason } from '../../facts/recorded.js';
import type { Related } from '../../gate/findings.js';
import { type Fragility, isInManual, type Partner } from '../../model/evidence.js';
import { isWithin } from '../../model/path.js';
import { compareText, counted, plainText } from '../../model/text.js';
import { MAX_NAME } from './answer.js';

const FILES_NAMED = 5;

export interface FolderRecord {
  /** The most fragile first. */
  fragileFiles: (Fragility & { path: string })[];
  /** The strongest first, each with its strongest pair. */
  partners: Related[];
  isIndexed: boolean;
  message: string;
}

/** A bare list of paths shows no strength, so files that shared only one commit stay out of it. */
export function likelyPartners(lookup: Lookup, path: string): Partner[] {
  return lookup.partners(path).filter((partner) => isInManual(partner) || isRepeated(partner));
}

export function folderRecord(lookup: Lookup, folder: string): FolderRecord {
  const inside = lookup.paths().filter((path) => isWithin(path, folder));
  const fragileFiles = lookup.fragileFiles().filter(({ path }) => isWithin(path, folder));
  const seen = new Set<string>();
  const partners = inside
    .flatMap((path) =>
      likelyPartners(lookup, path).map((one) => ({
        path: one.path,
        score: one.strength,
        reasons: [pairReason(path, one, lookup)],
      })),
    )
    .sort((a, b) => b.score - a.score || compareText(a.path, b.path))
    .filter(({ path }) => !isWithin(path, folder) && !seen.has(path) && seen.add(path));
  const named = fragileFiles
    .slice(0, FILES_NAMED)
    .map(({ path, reason }) => `${plainText(path, MAX_NAME)} (${plainText(reason, 100)})`);
  const more = fragileFiles.length > named.length ? ', and more' : '';
  const holds =
    named.length > 0
      ? `${counted(fragileFiles.length, 'fragile file')}: ${named.join(', ')}${more}`
      : 'no fragile file on record';
  const message = `The folder ${plainText(folder || '.', MAX_NAME)} holds ${holds}.`;
  return { fragileFiles, partners, isIndexed: inside.length > 0, message };
}
