// Parsing a 2 MB artifact takes nearly as long as starting Node, and validating it far longer. So each version of it is
// validated once, and copied to the git folder in a form from which a check can parse just the records that it needs.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_NAME, packageVersion } from '../files/package.js';
import { mayBeSparse, type WorkTree } from '../git/locate.js';
import { ARTIFACT_PLACES, SETTINGS_PATH } from '../model/path.js';
import { isMined } from '../workspace/format.js';
import { type Gate, openGate } from './open.js';
import { readWaivers } from './waivers/local.js';

const FORMAT_VERSION = 2;
/** Past this many searches, parsing every record is quicker. */
const MAX_SEARCHES = 50;

type Index = Record<string, unknown>;

function digestFile({ gitDir }: WorkTree): string {
  return join(gitDir, PACKAGE_NAME, 'artifact-digest');
}

/** Any write to the artifact or the settings changes this, even one that puts the modification time back. */
function stampOf(tree: WorkTree): string {
  const sources = [...ARTIFACT_PLACES, SETTINGS_PATH].map((path) => join(tree.root, path));
  // A sparse checkout may keep them in the index alone.
  if (mayBeSparse(tree) && !existsSync(sources[0])) sources.push(join(tree.gitDir, 'index'));
  const files = sources.map((file) => {
    const stats = existsSync(file) ? statSync(file, { bigint: true }) : undefined;
    return stats && [stats.ino, stats.size, stats.mtimeNs, stats.ctimeNs];
  });
  return [FORMAT_VERSION, packageVersion(), ...files].join(' ');
}

/** One line with the settings and all but the file index, then the index as a JSON object with one record a line. */
function digestOf({ workspace, place, settings }: Gate, stamp: string): string {
  const { fileIndex = {}, ...rest } = workspace.generated;
  // In our own artifact these lists only repeat the index, for other readers.
  const generated = isMined(workspace) ? { ...rest, coChange: [], fragility: [] } : rest;
  const records = Object.entries(fileIndex).map(
    ([path, record]) => `${JSON.stringify(path)}:${JSON.stringify(record)}`,
  );
  const body = `{\n${records.join(',\n')}\n}`;
  const head = { stamp, bytes: Buffer.byteLength(body), place, settings };
  return `${JSON.stringify({ ...head, workspace: { ...workspace, generated } })}\n${body}`;
}

/** Behaves as the parsed index would. */
function lazyIndex(body: Buffer): Index {
  const found = new Map<string, unknown>();
  let whole: Index | undefined;
  const all = (): Index => (whole ??= JSON.parse(body.toString()) as Index);
  const search = (path: string): unknown => {
    const key = `\n${JSON.stringify(path)}:`;
    const at = body.indexOf(key);
    if (at < 0) return undefined;
    const line = body.toString('utf8', at + Buffer.byteLength(key), body.indexOf('\n', at + 1));
    return JSON.parse(line.replace(/,$/, ''));
  };
  const get = (_: Index, path: string | symbol): unknown => {
    if (typeof path !== 'string') return undefined;
    if (whole || found.size >= MAX_SEARCHES) return Object.hasOwn(all(), path) ? all()[path] : undefined;
    if (!found.has(path)) found.set(path, search(path));
    return found.get(path);
  };
  return new Proxy<Index>(
    {},
    {
      get,
      has: (target, path) => get(target, path) !== undefined,
      ownKeys: () => Object.keys(all()),
      getOwnPropertyDescriptor(target, path) {
        const value = get(target, path);
        return value === undefined ? undefined : { value, enumerable: true, configurable: true };
      },
    },
  );
}

function fromDigest(tree: WorkTree): Gate | undefined {
  try {
    const digest = readFileSync(digestFile(tree));
    const body = digest.subarray(digest.indexOf('\n') + 1);
    const head = JSON.parse(digest.toString('utf8', 0, digest.length - body.length));
    if (head.stamp !== stampOf(tree) || head.bytes !== body.length) return undefined;
    const generated = { ...head.workspace.generated, fileIndex: lazyIndex(body) };
    return {
      tree,
      place: head.place,
      workspace: { ...head.workspace, generated },
      settings: head.settings,
      waivers: [],
    };
  } catch {
    return undefined;
  }
}

/** Reads and validates everything. A digest that cannot be written costs time and nothing else. */
export async function openAndDigest(tree: WorkTree): Promise<Gate> {
  const { writeAtomically } = await import('../files/write.js');
  // Stamped first, so that a write during the read leaves a digest that matches nothing.
  const stamp = stampOf(tree);
  const gate = await openGate(tree.root, { waivers: [] });
  await writeAtomically(digestFile(tree), digestOf(gate, stamp)).catch(() => undefined);
  return gate;
}

/** The gate on an artifact that is valid throughout. Reading waivers may start git, and they only soften a finding. */
export async function openWithoutWaivers(tree: WorkTree): Promise<Gate> {
  return fromDigest(tree) ?? openAndDigest(tree);
}

export async function openDigested(tree: WorkTree): Promise<Gate> {
  const gate = await openWithoutWaivers(tree);
  return { ...gate, waivers: await readWaivers(tree) };
}
