// The places that still mean a name which a change removes. A namesake's users do not.
import { baseName } from '../model/path.js';
import type { Place } from '../model/reasons.js';
import { definitionOn } from './definitions.js';
import { type FileName, isHeader, isPage, partsOf } from './file-names.js';
import { type Import, importsIn } from './imports.js';
import { linesInPage } from './mentions.js';
import type { Modules } from './modules.js';
import { lineAt, type Occurrence } from './occurrences.js';
import { isPrivate, type RemovedName } from './removed-names.js';
import type { TextFile } from './tree.js';
import { COMPOUND, escaped, wholly } from './words.js';

/** A name in more files has several meanings, so only those that also name its module are read. */
const MAX_HOLDERS = 400;
const MAX_PARSED = 12;
const BUILD_SCRIPT = /(?:CMakeLists\.txt|\.cmake|\.ac|\.m4|\.in|meson\.build|Makefile(?:\.\w+)?)$/;
/** It looks like a definition, and only takes one from elsewhere. */
const REQUIRES = /^(?:const|let|var) [\w$]+ = require\(/;
const QUALIFIER = /([\w$]*)[)\]?!]*(\.|->|::)\s*$/;

/** Whether a file has a definition of the name that others could use. A mock is none, nor is a private namesake that was there before. */
function offers({ name, scope, kind, from }: RemovedName, file: TextFile, isChanged: boolean): boolean {
  if (isPage(file) || (file.role === 'test' && from.name.role !== 'test')) return false;
  if (from.name.language === 'c' && BUILD_SCRIPT.test(file.path)) return true;
  return file.text.split('\n').some((line) => {
    const definition = line.includes(name) && !REQUIRES.test(line) && definitionOn(line);
    if (!definition || definition.name !== name)
      return file.language === 'go' && line.startsWith(`\t${name}(`) && /\) [\w*[(]/.test(line);
    if (definition.kind !== 'declaration')
      return definition.kind === 'key' && (scope !== 'file' || kind === 'key') && file.role === 'production';
    return (
      (isChanged || !isPrivate(line)) &&
      !(
        file.language === 'c' &&
        /^(?!#|static|inline)/.test(line) &&
        (isHeader(file.path) ? line.includes('(') : line.endsWith(');'))
      )
    );
  });
}

/** Patterns miss some definitions, so the parser is asked about the first files too, the edited ones before all. */
async function isDefinedIn(
  files: readonly TextFile[],
  { name, scope, from }: RemovedName,
  modules: Modules,
): Promise<boolean> {
  const isEdited = ({ path }: TextFile): number => Number(modules.tree.changeOf(path) !== undefined);
  const own = files.filter(
    ({ language, role }) => language === from.name.language && (role !== 'test' || from.name.role === 'test'),
  );
  for (const file of scope === 'parameter' ? [] : own.sort((a, b) => isEdited(b) - isEdited(a)).slice(0, MAX_PARSED)) {
    const all = await modules.named(file).occurrencesOf(name);
    if (
      all.some(
        (one) =>
          one.role === 'definition' && one.scope === (scope ?? 'member') && (isEdited(file) || !isPrivate(one.text)),
      )
    )
      return true;
  }
  return false;
}

function namesPackage({ source }: Import, { folder }: FileName): boolean {
  const folders = folder.split('/').filter((one) => !/^(?:src|lib|)$/.test(one));
  return (
    !source.startsWith('node:') && folders.some((one) => new RegExp(`(?:^|[/-])${escaped(one)}(?:$|[/.])`).test(source))
  );
}

/** In JavaScript and Python, an import says whose name it is. Undefined if the file does not import it. */
async function importedAt(
  { name, from }: RemovedName,
  file: TextFile,
  modules: Modules,
  isExtinct: boolean,
): Promise<number | undefined> {
  const { code, imports } = modules.named(file);
  for (const one of imports) {
    const member =
      one.namespace && code.search(new RegExp(`(?<![\\w$.])${escaped(`${one.namespace}.${name}`)}(?![\\w$])`));
    const at = one.names.includes(name) ? one.start + code.slice(one.start).search(wholly(name)) : member || -1;
    if (at < 0) continue;
    const module = modules.resolve(file.path, one.source);
    const isDefault = !one.names.includes(name) && /^\s*import [\w$]+ from/.test(code.slice(one.start, one.end));
    const isOurs = module === from.file.path || (module && modules.tree.mayHold(module, from.name.word));
    const isBroken = module
      ? isOurs && !isDefault && (await modules.lacks(module, name))
      : isExtinct && namesPackage(one, from.name);
    return isBroken ? lineAt(code, at) : 0;
  }
  return imports.length > 0 && !/^from \S+ import \*/m.test(code) && file.path !== from.file.path ? 0 : undefined;
}

/** In Java, by an import that leads to the changed file's folder, or else by lying in the same package. */
function seesPackage({ text, folder }: TextFile, { name, from }: RemovedName): boolean {
  const source = new RegExp(String.raw`^import (?:static )?([\w.]+?)\.${escaped(name)}\b`, 'm').exec(text)?.[1];
  const own = from.name.folder.replace(/^(?:.*\/)?(?:java|kotlin)\//, '');
  return source ? from.name.folder.endsWith(source.replaceAll('.', '/')) : folder.endsWith(own);
}

/** Whether one occurrence can be of the removed name, given that nothing else defines it. */
function means(removed: RemovedName, { role, lead, text, owner }: Occurrence, file: TextFile): boolean {
  const { name: own, file: changed } = removed.from;
  const [, qualifier, mark] = QUALIFIER.exec(lead.slice(-80)) ?? [];
  if (removed.scope === 'parameter')
    return role === 'key' && owner === removed.owner && (COMPOUND.test(owner ?? '') || /^[A-Z]/.test(owner ?? ''));
  if (role !== 'use' && role !== 'import' && role !== 'prototype') return false;
  if (removed.scope !== 'file') {
    const isNear =
      file.path === changed.path || (removed.owner ? wholly(removed.owner).test(file.text) : removed.kind === 'key');
    return (
      qualifier !== undefined && !removed.inherits && (isNear || (own.language === 'go' && file.folder === own.folder))
    );
  }
  if (own.language === 'go') {
    if (qualifier !== undefined) return qualifier === baseName(own.folder) && file.text.includes(`/${own.folder}"`);
    const isOther =
      text[lead.length + removed.name.length] === ':' ||
      importsIn(file.text).some(({ namespace }) => namespace === removed.name);
    return file.folder === own.folder && !isOther;
  }
  if (own.language === 'java' && !seesPackage(file, removed)) return false;
  return (
    qualifier === undefined ||
    qualifier === own.word ||
    (own.language === 'java' ? role === 'import' : mark === '::' && /^(?:crate|super|)$/.test(qualifier))
  );
}

async function usedAt(removed: RemovedName, file: TextFile, modules: Modules): Promise<number> {
  // Most files that have a member's name do not name its owner, and need no parsing.
  if (removed.owner && file.folder !== removed.from.name.folder && !file.text.includes(removed.owner)) return 0;
  const occurrences = await modules.named(file).occurrencesOf(removed.name);
  const hasOwn = removed.scope !== 'parameter' && occurrences.some(({ role }) => role === 'definition');
  return hasOwn ? 0 : (occurrences.find((one) => means(removed, one, file))?.line ?? 0);
}

export async function referencesTo(removed: RemovedName, modules: Modules): Promise<Place[]> {
  const { name, from, scope, isShared } = removed;
  const [{ tree }, own] = [modules, from.name];
  const isCommon = tree.holding(name).length > MAX_HOLDERS || !COMPOUND.test(name);
  const isNear = ({ path, folder }: FileName): boolean =>
    own.language === 'go'
      ? folder === own.folder || tree.mayHold(path, baseName(own.folder))
      : tree.mayHold(path, own.word) || path === from.file.path;
  if (isCommon && scope !== 'file') return [];
  const files = (await tree.search(name, (other) => other.role !== 'lockfile' && (!isCommon || isNear(other)))).filter(
    ({ text }) => wholly(name).test(text),
  );
  const rivals = files.filter(
    (file) => scope !== 'parameter' && offers(removed, file, tree.changeOf(file.path) !== undefined),
  );
  const isExtinct = !isCommon && rivals.length === 0 && !(await isDefinedIn(files, removed, modules));
  const isPackaged = own.language === 'go' && scope === 'file' && !rivals.some(({ folder }) => folder === own.folder);
  const places: Place[] = [];
  let isInUse = false;
  for (const file of files.filter(({ language, role }) => language && role !== 'generated')) {
    // The product cannot use what a test defines.
    if (own.role === 'test' && file.role === 'production') continue;
    const isReached = (file.language === own.language || !own.language) && (isShared || file.path === from.file.path);
    const imported =
      isReached && scope === 'file' && /^(?:ts|py)$/.test(own.language ?? '')
        ? await importedAt(removed, file, modules, isExtinct)
        : undefined;
    const line = imported ?? (isReached && (isExtinct || isPackaged) ? await usedAt(removed, file, modules) : 0);
    if (line > 0) places.push({ path: file.path, line });
    else isInUse ||= file.role === 'production' && wholly(name).test(modules.named(file).code);
  }
  // A page cannot say whose name it means, so the name must be nobody else's. A call can.
  const isFree = isExtinct && !isInUse && isShared && own.role !== 'test' && own.role !== 'docs';
  const call =
    scope === 'parameter' &&
    removed.owner &&
    new RegExp(String.raw`\b${escaped(removed.owner)}\([^()\n]{0,200}\b${escaped(name)} ?[=:]`);
  const ofOwner = `(?:(?<![.>])|(?<=${escaped(partsOf(removed.owner ?? '').at(-1) ?? '')}\\.))${wholly(name).source}`;
  // `redis.from_url` is not the member of another type.
  const pattern = isFree
    ? { test: (line: string) => wholly(name).test(line) && (scope === 'file' || new RegExp(ofOwner, 'i').test(line)) }
    : call;
  for (const file of pattern ? files.filter(isPage) : [])
    places.push(...linesInPage(file, pattern as RegExp, tree).slice(0, 1));
  return places;
}
