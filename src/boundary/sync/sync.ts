import { statSync } from 'node:fs';
import { dirname, extname, join, relative, resolve } from 'node:path';
import { pathBelow, realPlace } from '../../files/destination.js';
import { writeAtomicallyIf } from '../../files/write.js';
import { findRepository } from '../../git/locate.js';
import { placeInWorkTree } from '../../git/work-tree.js';
import { MinerError, messageOf } from '../../model/errors.js';
import { repositoryPath, SETTINGS_PATH } from '../../model/path.js';
import { plainText, shellWord } from '../../model/text.js';
import type { Settings } from '../../settings/settings.js';
import { BLOCK_NAME, type Block, BrokenMarkers, findBlock, hashOf, withBlockAdded, withBody } from './block.js';
import { encodedLike } from './encoding.js';
import { readMarkedFile } from './marked-file.js';

type Registered = Settings['sync'][number];

export interface SyncOptions {
  /** Report, and write nothing. */
  check?: boolean;
  /** Replace a copy that was edited in place. */
  force?: boolean;
  /** Files and folders, absolute or from the current folder, in which the user allows any target. */
  allow?: readonly string[];
}

export interface TargetReport {
  block: string;
  /** As the settings spell it. */
  target: string;
  status: 'current' | 'updated' | 'stale' | 'edited' | 'unchecked';
  detail?: string;
}

interface Source {
  path: string;
  file: string;
  block: Block;
}

type Outcome = Pick<TargetReport, 'status' | 'detail'>;

/** Prose takes any comment signs. A name without an extension, such as .cursorrules, is taken for prose. */
const PROSE_EXTENSION = /^(?:\.(?:md|mdc|markdown|txt))?$/i;

function readSource({ block: name, source }: Registered, root: string): Source {
  const refuse = (problem: string, remedy: string): MinerError =>
    new MinerError('BAD_SETTINGS', `The source of block ${name}, ${source}, ${problem}.`, remedy);
  if (!BLOCK_NAME.test(name)) {
    throw new MinerError('BAD_SETTINGS', `${name} cannot name a block.`, 'Use letters, digits, dots and dashes.');
  }
  const path = repositoryPath(source, { root });
  if (path === undefined) throw refuse('is outside the work tree', `Correct ${SETTINGS_PATH}.`);
  const file = placeInWorkTree(root, path, SETTINGS_PATH);
  const marked = readMarkedFile(file);
  if (!marked) throw refuse('does not exist', `Create it, or correct ${SETTINGS_PATH}.`);
  try {
    const block = findBlock(marked.text, name);
    if (block) return { path, file, block };
  } catch (error) {
    throw error instanceof BrokenMarkers ? refuse(`is unclear: ${error.message}`, 'Mend the markers.') : error;
  }
  const markers = `<!-- workspace-miner:begin ${name} --> and <!-- workspace-miner:end ${name} -->`;
  throw refuse('has no such block', `Put it between the lines ${markers}.`);
}

/** A checkout's copy is at the source's own path. Settings alone reach only the files that git shows here. */
function targetFile(target: string, source: Source, root: string, { allow = [] }: SyncOptions): string {
  const place = resolve(root, target.replaceAll('\\', '/'));
  const file = statSync(place, { throwIfNoEntry: false })?.isDirectory() ? join(place, source.path) : place;
  const real = realPlace(file);
  if (allow.some((allowed) => pathBelow(realPlace(allowed), real) !== undefined)) return real;
  try {
    return placeInWorkTree(root, file, SETTINGS_PATH);
  } catch (cause) {
    if (!(cause instanceof MinerError && cause.code === 'UNSAFE_PATH')) throw cause;
    const remedy = `If you mean it, pass --allow ${shellWord(plainText(relative('.', real)))}`;
    throw new MinerError('UNSAFE_PATH', 'it is not a file that git tracks here, so it was not read.', remedy, {
      cause,
    });
  }
}

function isEdited({ body, stamp }: Block): boolean {
  return stamp === undefined ? body.trim() !== '' : stamp !== hashOf(body);
}

/** Why the block may not be added to a file that has no markers. */
function obstacleToAdding(file: string, source: Source): string | undefined {
  // A whole folder may be allowed, and settings must not be able to add lines to a shell profile or a git hook in it.
  if (findRepository(dirname(file))?.root === undefined) return 'it is in no work tree';
  const takesSigns = PROSE_EXTENSION.test(extname(file)) || extname(file) === extname(source.file);
  return takesSigns ? undefined : "the source's comment signs may break it";
}

async function syncFile(file: string, source: Source, { check, force }: SyncOptions): Promise<Outcome> {
  if (file === source.file) return { status: 'current', detail: 'it is the source itself' };
  const marked = readMarkedFile(file);
  if (!marked) return { status: 'unchecked', detail: `${file} does not exist` };
  const copy = findBlock(marked.text, source.block.name);
  const body = encodedLike(copy ? copy.above + copy.below : marked.text, source.block.body);
  if (body === undefined)
    return { status: 'unchecked', detail: 'its encoding cannot hold the block, so save it as UTF-8' };
  const obstacle = copy ? undefined : obstacleToAdding(file, source);
  if (obstacle) return { status: 'unchecked', detail: `${obstacle}, so add the two markers to it yourself` };
  const bytes = marked.encode(copy ? withBody(copy, body) : withBlockAdded(marked.text, { ...source.block, body }));
  if (bytes.equals(marked.encode(marked.text))) return { status: 'current' };
  if (copy && isEdited(copy) && hashOf(copy.body) !== hashOf(body) && !force) {
    return { status: 'edited', detail: 'its block was edited in place; move the edit to the source, or pass --force' };
  }
  // A copy that agrees but lacks its hash gets one, so that a later edit of it can be told from age.
  if (check && copy?.body === body) return { status: 'current' };
  if (check) return { status: 'stale', ...(!copy && { detail: 'it lacks the block' }) };
  const isWritten = await writeAtomicallyIf(file, bytes, () => readMarkedFile(file)?.text === marked.text);
  return isWritten ? { status: 'updated' } : { status: 'unchecked', detail: 'it changed meanwhile, so run this again' };
}

/** No target is written unless every source can be read; one bad target does not stop the others. */
export async function syncBlocks(blocks: Registered[], root: string, options: SyncOptions): Promise<TargetReport[]> {
  if (blocks.length === 0) {
    throw new MinerError('BAD_SETTINGS', 'No block is registered.', `Add "sync" to ${SETTINGS_PATH}.`);
  }
  const sources = blocks.map((registered) => ({ ...registered, source: readSource(registered, root) }));
  const reports: TargetReport[] = [];
  for (const { block, source, targets } of sources) {
    for (const target of targets) {
      try {
        reports.push({
          block,
          target,
          ...(await syncFile(targetFile(target, source, root, options), source, options)),
        });
      } catch (error) {
        reports.push({ block, target, status: 'unchecked', detail: messageOf(error) });
      }
    }
  }
  return reports;
}
