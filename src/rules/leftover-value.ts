import type { EditedFile } from '../facts/facts.js';
import { type FileName, inside, isPage, isRecord } from '../facts/file-names.js';
import { linesInPage } from '../facts/mentions.js';
import type { TextFile, Tree } from '../facts/tree.js';
import { changedNumbers, ownVersionIn, raisedRequirements, raisedVersions } from '../facts/versions.js';
import { COMPOUND, escaped, wholly } from '../facts/words.js';
import { baseName, folderOf } from '../model/path.js';
import { type Found, rule } from './rule.js';

const MANIFESTS = ['package.json', 'pyproject.toml', 'setup.py', 'Cargo.toml', 'go.mod', 'composer.json', 'Gemfile'];
const MAX_VALUES = 20;
const DEFAULT_REACH = 5;
/** What makes a sentence state a least version, and not merely name one. */
const AT_LEAST =
  /\d(?:\.x)?\+|>=|≥|\bor (?:later|newer|higher|above|greater)|\band (?:later|newer|higher|above|up)|at least|minim|\brequires?\b|\bneeds?\b|msrv|\bsupports\b/i;

/** A row of a table of releases says what that release needed. */
const OF_A_RELEASE = /^\W*v?\d+\.\d/;

function packageOf(path: string, tree: Tree): string {
  return folderOf(tree.nearest(path, ...MANIFESTS) ?? '');
}

/** 18.0.0 is also written 18.0 and 18, unless the new version is too. */
function spellingsOf(old: string, next: string): string[] {
  const shorter = old.replace(/\.0$/, '');
  return [old, ...(shorter === old || `${next}.`.startsWith(`${shorter}.`) ? [] : spellingsOf(shorter, next))];
}

async function leastVersions({ file: { path }, name, edit }: EditedFile, tree: Tree): Promise<Found[]> {
  const found: Found[] = [];
  for (const { old: text, next: replacement, line, pattern, words } of raisedVersions(edit.blocks)) {
    const version = spellingsOf(text, replacement).map(escaped).join('|');
    const states = new RegExp(
      String.raw`\b(?:${words.join('|')})(?![a-z]|[\w.-]*\/)[^<]{0,40}?(?<![\w.-])v?(?:${version})(?!\.?\d|\w)`,
      'i',
    );
    const isWanted = (one: FileName): boolean =>
      !isRecord(one) && (isPage(one) || one.role === 'config' || one.role === 'manifest');
    const holders = [...new Set([path, ...words.flatMap((word) => tree.holding(word))])].filter((one) =>
      isWanted(tree.nameOf(one)),
    );
    const files = await tree.readAll(holders);
    const isOtherPackage = (file: TextFile): boolean => file.path !== path && baseName(file.path) === baseName(path);
    // Shared pages and workflows may mean another package, which still has the old version.
    const isShared = files.some(
      (file) => isOtherPackage(file) && file.text.split('\n').some((one) => pattern.exec(one)?.[1] === text),
    );
    for (const file of files.filter((one) => !isOtherPackage(one))) {
      const home = packageOf(file.path, tree);
      if (home === name.folder ? isShared && file.role === 'config' && home === '' : isShared || home !== '') continue;
      const test = (one: string): boolean =>
        states.test(one) && (!isPage(file) || (AT_LEAST.test(one) && !OF_A_RELEASE.test(one)));
      const places = linesInPage(file, { test }, tree).map((place) => ({ ...place, text, replacement }));
      if (places.length > 0) found.push({ path, line, partner: file.path, places });
    }
  }
  return found;
}

/** A second list of the same package's requirements. Another package's manifest has its own needs. */
async function requirements({ file: { path }, name: own, edit }: EditedFile, tree: Tree): Promise<Found[]> {
  const found: Found[] = [];
  for (const { name, old: text, next: replacement, line } of raisedRequirements(edit.blocks).slice(0, MAX_VALUES)) {
    const states = new RegExp(String.raw`(?<![\w-])${escaped(name)}(?:\[[\w,-]+\])? *>= *${escaped(text)}(?!\.?\d)`);
    for (const file of await tree.search(
      name,
      (one) =>
        one.role === 'manifest' &&
        one.path !== path &&
        packageOf(one.path.replace(/requirements\/(?=[^/]+$)/, ''), tree) === own.folder,
    )) {
      const places = linesInPage(file, states, tree).map((place) => ({ ...place, text, replacement }));
      if (places.length > 0) found.push({ path, line, partner: file.path, places });
    }
  }
  return found;
}

/** A page gives a default within a few lines of the setting's name. */
async function defaults({ file: { path }, edit }: EditedFile, tree: Tree): Promise<Found[]> {
  const found: Found[] = [];
  for (const { name, old, line } of changedNumbers(edit.blocks)
    .filter(({ name }) => COMPOUND.test(name))
    .slice(0, MAX_VALUES)) {
    const states = new RegExp(String.raw`\bdefault.{0,30}?(?<![\w.])${escaped(old)}(?!\w|\.\d)`, 'i');
    for (const file of await tree.search(name, isPage)) {
      const lines = file.text.split('\n');
      const isOfName = (at: number): boolean => {
        const above = lines.slice(Math.max(0, at - DEFAULT_REACH), at);
        return above
          .slice(
            Math.max(
              0,
              above.findLastIndex((one) => one[0] === '#'),
            ),
          )
          .some((one) => wholly(name).test(one));
      };
      const place = linesInPage(file, states, tree).find(({ line: at }) => isOfName(at));
      if (place) found.push({ path, line, partner: file.path, places: [{ ...place, name }] });
    }
  }
  return found;
}

async function ownVersion({ file: { path }, name, edit, before, after }: EditedFile, tree: Tree): Promise<Found[]> {
  if (!edit.blocks.some(({ removed }) => removed.some((line) => /version/i.test(line)))) return [];
  const [old, next] = [ownVersionIn(name, before), ownVersionIn(name, after)];
  if (!old || !next || old.version === next.version || /^0\.0\.0/.test(old.version)) return [];
  const home = packageOf(path, tree);
  const isOurs = (one: string): boolean =>
    one !== path &&
    packageOf(one, tree) === home &&
    [name, tree.nameOf(one)].some(({ role, folder }) => role === 'manifest' && folder === home);
  const holders = tree
    .holding('version')
    .filter(
      (one) =>
        isOurs(one) &&
        (tree.nameOf(one).role !== 'production' || /version|__init__|index|main|cli|const|lib\./i.test(baseName(one))),
    );
  return (await tree.readAll(holders)).flatMap((file) => {
    const own =
      file.text.includes(old.version) && (file.role !== 'manifest' || file.folder === home)
        ? ownVersionIn(file, file.text)
        : undefined;
    const places = [{ path: file.path, line: own?.line ?? 0, text: old.version, replacement: next.version }];
    return own?.version === old.version ? [{ path, line: next.line, partner: file.path, places }] : [];
  });
}

export const leftoverValue = rule({
  code: 'leftover-value',
  kind: 'new-version',
  evidence: 'fact',
  severity: 'warn',
  summary: 'The change raises a version or alters a default, and another place keeps the old one.',
  remedy: 'Put the new one there too.',
  needs: ['edits', 'tree'],
  sentence: ({ text, replacement, name }) =>
    name
      ? `still gives the old default of ${name}`
      : `still has ${text}, which this change ${replacement ? `raises to ${replacement}` : 'raises'}`,
  async find({ edits, tree }) {
    const found: Found[] = [];
    for (const edited of edits.filter(({ file }) => file.status === 'modified')) {
      // The manifest of a site or a fixture says nothing of the product.
      if (/^(?:docs|test)$/.test(tree.nameOf(inside(edited.name.folder, '_')).role)) continue;
      const isManifest = edited.name.role === 'manifest' || edited.name.path === 'CMakeLists.txt';
      if (isManifest) found.push(...(await leastVersions(edited, tree)), ...(await requirements(edited, tree)));
      if (edited.name.role === 'production') found.push(...(await defaults(edited, tree)));
      found.push(...(await ownVersion(edited, tree)));
    }
    return found;
  },
});
