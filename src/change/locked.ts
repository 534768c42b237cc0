// The part of a manifest that its lockfile records.
import { isRecord } from '../model/json.js';
import { baseName } from '../model/path.js';
import { rememberedWeakly } from '../model/remembered.js';
import type { ChangedFile } from './change-set.js';

const LOCKED_KEY =
  /dependenc|^(?:overrides|resolutions|workspaces|catalogs?|pnpm|require(?:-dev)?|conflict|replace|patch|source)s?\b/i;
const LOCKED_BY_PNPM = /^(?:overrides|patchedDependencies|packageExtensions)$/;
/** What some lockfiles record and others do not. */
const SOMETIMES_LOCKED =
  /^[ \t]{0,4}"?(?:(?:name|version)"? *[:=] *"[^"]*|(?:peerDependencies|bin|engines)": *\{[^}]*)/gm;

function ofJson(text: string): unknown[] {
  const manifest: unknown = JSON.parse(text);
  const tables = Object.entries(isRecord(manifest) ? manifest : {}).filter(
    ([key]) => LOCKED_KEY.test(key) && !key.startsWith('peer'),
  );
  return tables.flatMap(([key, value]) =>
    isRecord(value)
      ? Object.entries(value).flatMap((entry) =>
          key === 'pnpm' && !LOCKED_BY_PNPM.test(entry[0]) ? [] : [[key, entry]],
        )
      : [[key, value]],
  );
}

/** Lines in a table, or in a list, whose name speaks of dependencies. */
function ofToml(text: string): string[] {
  let [table, key] = ['', ''];
  return text.split('\n').flatMap((written) => {
    const line = written.replace(/#.*|\s/g, '');
    if (written.startsWith('[')) [table, key] = [line.replace(/^\[+/, ''), ''];
    else key = /^[\w.-]+(?= *=)/.exec(written)?.[0] ?? key;
    return line !== '' && (LOCKED_KEY.test(table) || LOCKED_KEY.test(key)) ? [table + line] : [];
  });
}

function ofGoModule(text: string): string[] {
  return text.match(/\S+ v\d\S*/g) ?? [];
}

const READERS = new Map([
  ['go.mod', ofGoModule],
  ['package.json', ofJson],
  ['composer.json', ofJson],
  ['Cargo.toml', ofToml],
  ['pyproject.toml', ofToml],
]);

type LockedChange = 'dependency' | 'perhaps' | 'nothing' | undefined;

function compare({ path, status, texts }: ChangedFile): LockedChange {
  const read = READERS.get(baseName(path));
  if (!read || !texts || status !== 'modified') return undefined;
  const differs = (part: (text: string) => unknown): boolean => part(texts.before) !== part(texts.after);
  try {
    if (
      differs((text) =>
        read(text)
          .map((entry) => JSON.stringify(entry))
          .sort()
          .join(),
      )
    )
      return 'dependency';
  } catch {
    // A manifest that is broken, as while it is being typed, says nothing.
    return undefined;
  }
  return differs((text) => text.match(SOMETIMES_LOCKED)?.join()) ? 'perhaps' : 'nothing';
}

/** What a manifest's edit alters of that which lockfiles record. Undefined for other files, and for an unknown edit. */
export const lockedChange = rememberedWeakly(compare);
