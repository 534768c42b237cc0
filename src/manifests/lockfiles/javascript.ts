// The lockfiles of package.json.
import { parse as parseJsonc } from 'jsonc-parser';
import { parse as parseYaml } from 'yaml';
import { remembered } from '../../model/remembered.js';
import { type Lockfile, nameIn, type Requirements, type Texts, tableAt, unlocked } from './lockfile.js';

const TABLES = ['dependencies', 'devDependencies', 'optionalDependencies'];

function requirementsIn(manifest: unknown, tables: readonly string[] = TABLES): Requirements {
  const entries = tables.flatMap((table) =>
    Object.entries(tableAt(manifest, table)).map(
      ([name, wanted]) => [`${table} ${name}`, String(tableAt(wanted).specifier ?? wanted)] as const,
    ),
  );
  return new Map(entries);
}

/** For a lockfile that repeats each member's requirements. One that was out of step for a name before does not record it. */
function mirrored(
  entryOf: (lock: string, member: string) => unknown,
  tables: readonly string[] = TABLES,
): Lockfile['disagreements'] {
  return (texts) => {
    const recorded = remembered((lock: string) => {
      const entry = entryOf(lock, texts.member);
      return entry === undefined ? undefined : requirementsIn(entry, tables);
    });
    return unlocked(
      texts,
      (manifest) => requirementsIn(JSON.parse(manifest), tables),
      (key, wanted, old) => {
        const locked = recorded(texts.lock);
        return (
          !locked ||
          locked.get(key) === wanted ||
          (locked.get(key) !== old && locked.get(key) === recorded(texts.oldLock)?.get(key))
        );
      },
    );
  };
}

function npm(texts: Texts): string[] {
  const { packages, dependencies } = JSON.parse(texts.lock);
  const has = (key: string, wanted: string | undefined): boolean =>
    wanted === undefined || Object.hasOwn(dependencies, nameIn(key));
  if (!packages)
    return texts.member || !dependencies ? [] : unlocked(texts, (text) => requirementsIn(JSON.parse(text)), has);
  const [old, next] = [texts.before, texts.after].map((text) => JSON.parse(text).version);
  const stale = mirrored((lock, member) => JSON.parse(lock).packages?.[member], [...TABLES, 'peerDependencies'])(texts);
  return old !== next && old !== undefined && packages[texts.member]?.version === old ? [...stale, 'version'] : stale;
}

/** Parsing all of a large one would take seconds, so only the member's own lines are read. */
function pnpmEntry(lock: string, member: string): unknown {
  if (!/^lockfileVersion: '?(?:[6-9]|\d\d)/m.test(lock)) return undefined;
  const head = lock.slice(lock.lastIndexOf('lockfileVersion:')).split(/^packages:$/m)[0];
  const importers = head.split(/^importers:$/m)[1];
  if (importers === undefined) return member === '' ? parseYaml(head) : undefined;
  const own = importers
    .split(/^(?= {2}\S)/m)
    .find((entry) => entry.replaceAll("'", '').startsWith(`  ${member || '.'}:`));
  return own && Object.values(parseYaml(own))[0];
}

/** Yarn heads each entry with the ranges that it satisfies. Members of a workspace have no entry. */
function yarn(texts: Texts): string[] {
  const has = (name: string, range: string): boolean =>
    ['', 'npm:'].some((protocol) =>
      [':', ',', '"'].some((end) => texts.lock.includes(`${name}@${protocol}${range}${end}`)),
    );
  const read = (text: string): Requirements => requirementsIn(JSON.parse(text));
  const isCovered =
    texts.member === '' ||
    [...read(texts.before)].some(([key, range]) => texts.oldLock.includes(`${nameIn(key)}@${range}`)) ||
    texts.lock.includes(`@workspace:${texts.member}"`);
  return unlocked(texts, read, (key, wanted, old) => {
    if (!isCovered || wanted === undefined || !/^[\^~<>=]*\d/.test(wanted)) return true;
    return has(nameIn(key), wanted) || (old !== undefined && texts.lock === texts.oldLock && !has(nameIn(key), old));
  });
}

export const JAVASCRIPT_LOCKFILES: Lockfile[] = [
  { name: 'package-lock.json', command: 'npm install --package-lock-only', disagreements: npm },
  { name: 'npm-shrinkwrap.json', command: 'npm install --package-lock-only', disagreements: npm },
  { name: 'pnpm-lock.yaml', command: 'pnpm install --lockfile-only', disagreements: mirrored(pnpmEntry) },
  { name: 'yarn.lock', command: 'yarn install', disagreements: yarn },
  {
    name: 'bun.lock',
    command: 'bun install --lockfile-only',
    disagreements: mirrored((lock, member) => parseJsonc(lock).workspaces?.[member]),
  },
].map((lockfile) => ({ ...lockfile, manifest: 'package.json' }));
