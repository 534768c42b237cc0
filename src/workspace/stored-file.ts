// The artifact's bytes on disk, for the two commands that write it.
import { isUtf8 } from 'node:buffer';
import { constants, copyFileSync, existsSync, linkSync } from 'node:fs';
import { decodeText, markedEncoding } from '../files/decode.js';
import { readBounded } from '../files/read.js';
import { sweepSideFiles } from '../files/side-files.js';
import { writeAtomicallyIf } from '../files/write.js';
import { MinerError } from '../model/errors.js';
import { JsonSyntaxError } from '../model/json.js';
import { MAX_ARTIFACT_BYTES } from './read.js';

const MAX_ATTEMPTS = 50;

export interface Update<Result> {
  result: Result;
  /** The new text; undefined leaves the file alone. */
  text?: string;
  /** Runs just before the file is replaced. */
  beforeReplacing?(): void;
}

export function readStored(file: string): Buffer | undefined {
  return readBounded(file, MAX_ARTIFACT_BYTES, 'BAD_FILE');
}

/** Decodes as the readers do, but refuses UTF-8 mixed with another encoding, since writing it back would garble it. */
export function decodeStored(bytes: Buffer): string {
  if (isUtf8(bytes) || markedEncoding(bytes)?.startsWith('utf-16')) return decodeText(bytes);
  const text = bytes.toString('utf8');
  if (!/[\x80-\ufffc]/.test(text)) return decodeText(bytes);
  throw new JsonSyntaxError(text, text.indexOf('\ufffd'), 'a byte that is not UTF-8');
}

/** Gives the file a second name, `<file>.<label>.<time>`, so that it outlives being replaced. Returns that name. */
export function keepAside(file: string, label: string): string {
  const base = `${file}.${label}.${new Date().toISOString().replace(/[:.]/g, '-')}`;
  let aside = base;
  for (let number = 2; existsSync(aside); number++) aside = `${base}-${number}`;
  try {
    linkSync(file, aside);
  } catch {
    copyFileSync(file, aside, constants.COPYFILE_EXCL);
  }
  return aside;
}

/** Reads, plans and replaces. If anyone changed the file in between, it plans again from their version. */
export async function updateStored<Result>(
  file: string,
  plan: (bytes: Buffer | undefined) => Update<Result>,
): Promise<Result> {
  sweepSideFiles(file);
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    const bytes = readStored(file);
    const { result, text, beforeReplacing } = plan(bytes);
    const mayReplace = (): boolean => {
      const now = readStored(file);
      const unchanged = now && bytes ? now.equals(bytes) : now === bytes;
      if (unchanged) beforeReplacing?.();
      return unchanged;
    };
    if (text === undefined || (await writeAtomicallyIf(file, text, mayReplace))) return result;
  }
  throw new MinerError('WRITE_FAILED', `${file} keeps changing.`, 'Stop whatever writes it, and try again.');
}
