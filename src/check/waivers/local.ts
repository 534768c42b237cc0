// A person's exceptions, kept in the work tree's git folder. Each holds while HEAD stays where it was.
import { join } from 'node:path';
import { decodeText } from '../../files/decode.js';
import { PACKAGE_NAME } from '../../files/package.js';
import { readBounded } from '../../files/read.js';
import type { Waiver } from '../../gate/findings.js';
import type { WorkTree } from '../../git/locate.js';
import { loadGit } from '../../git/sparse.js';
import { MinerError, messageOf } from '../../model/errors.js';
import { isRecord, parseJson } from '../../model/json.js';

const FORMAT_VERSION = 1;
const MAX_WAIVER_BYTES = 1_000_000;

interface WaiverFile {
  formatVersion: number;
  head: string | null;
  waivers: Waiver[];
}

function waiverFile({ gitDir }: WorkTree): string {
  return join(gitDir, PACKAGE_NAME, 'waivers.json');
}

async function headOf({ root }: WorkTree): Promise<string | null> {
  return (await (await loadGit(root)).resolve('HEAD')) ?? null;
}

function isWaiver(value: unknown): boolean {
  return isRecord(value) && typeof value.path === 'string' && typeof value.reason === 'string';
}

function parseWaivers(bytes: Buffer, file: string): WaiverFile {
  try {
    const stored = parseJson(decodeText(bytes)) as WaiverFile;
    if (stored.formatVersion === FORMAT_VERSION && stored.waivers.every(isWaiver)) return stored;
    throw new Error(`it is not a list of waivers in format ${FORMAT_VERSION}`);
  } catch (cause) {
    throw new MinerError('BAD_FILE', `Could not read ${file}: ${messageOf(cause)}.`, 'Delete it and waive again.');
  }
}

/** With `paths`, only their waivers. Git is asked where HEAD is only if there are any. */
export async function readWaivers(tree: WorkTree, paths?: readonly string[]): Promise<Waiver[]> {
  const bytes = readBounded(waiverFile(tree), MAX_WAIVER_BYTES, 'BAD_FILE');
  if (!bytes) return [];
  const { head, waivers } = parseWaivers(bytes, waiverFile(tree));
  const wanted = waivers.filter(({ path }) => paths?.includes(path) ?? true);
  return wanted.length > 0 && head === (await headOf(tree)) ? wanted : [];
}

export async function addWaivers(tree: WorkTree, added: readonly Waiver[]): Promise<void> {
  const { writeAtomically } = await import('../../files/write.js');
  const kept = (await readWaivers(tree)).filter(({ path }) => !added.some((waiver) => waiver.path === path));
  const stored: WaiverFile = { formatVersion: FORMAT_VERSION, head: await headOf(tree), waivers: [...kept, ...added] };
  await writeAtomically(waiverFile(tree), `${JSON.stringify(stored, null, 2)}\n`);
}
