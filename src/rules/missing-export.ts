import type { EditedFile } from '../facts/facts.js';
import { type Import, importsIn } from '../facts/imports.js';
import { Modules } from '../facts/modules.js';
import { lineAt } from '../facts/occurrences.js';
import type { Tree } from '../facts/tree.js';
import { escaped, wholly } from '../facts/words.js';
import { folderOf } from '../model/path.js';
import { bareCodeOf } from '../syntax/code.js';
import { withoutComments } from '../syntax/comments.js';
import { type Found, rule } from './rule.js';

/** Each name that a file takes from a module, with the first place where it does. */
function takenBy(
  { names, namespace, start, end }: Import,
  code: string,
  language: string | undefined,
): Map<string, number> {
  const statement = code.slice(start, end);
  // A default import is a value, and its members are not exports. Nor are those of a variable that hides the module.
  if (!namespace || (language === 'ts' && !/\* as |require\(/.test(statement)))
    return new Map(names.map((name) => [name, start + statement.search(wholly(name))]));
  if (
    new RegExp(String.raw`\b${escaped(namespace)}(?:, \w+)? :?= (?!require)|[(,] ?${escaped(namespace)}[ ,:)]`).test(
      code.slice(end),
    )
  )
    return new Map();
  const members = [...code.matchAll(new RegExp(String.raw`(?<![\w$./-])${escaped(namespace)}\.(\w+)(?=[({])`, 'g'))];
  return new Map(members.reverse().map(({ 1: name, index }) => [name, index]));
}

/** Go imports a folder. The file that is named after it stands for it. */
async function goPackageLacking(from: string, source: string, name: string, tree: Tree): Promise<string | undefined> {
  const manifest = tree.nearest(from, 'go.mod');
  const module = manifest && /^module (\S+)/m.exec((await tree.read(manifest)) ?? '')?.[1];
  if (!module || !source.startsWith(`${module}/`) || !/^[A-Z]\w\w/.test(name)) return undefined;
  const folder = folderOf(manifest) + source.slice(module.length);
  const files = tree.inFolder(folder.replace(/^\//, '')).filter((path) => /(?<!_test)\.go$/.test(path));
  const texts = await tree.readAll(files);
  if (texts.length < files.length || texts.some(({ text }) => wholly(name).test(text))) return undefined;
  return files.find((path) => path.endsWith(`${source.slice(source.lastIndexOf('/'))}.go`)) ?? files[0];
}

async function unmetIn(
  { file: { path }, name: { language }, edit, before, after }: EditedFile,
  modules: Modules,
): Promise<Found[]> {
  const code = withoutComments(path, after);
  const added = edit.blocks.flatMap((block) => block.added).join('\n');
  const old = new Set(importsIn(before).flatMap(({ source, names }) => names.map((name) => `${source} ${name}`)));
  const found: Found[] = [];
  for (const one of importsIn(code)) {
    const module = modules.resolve(path, one.source);
    // Python may try an import, and do without.
    if ((!module && language !== 'go') || /try:\s*$/.test(code.slice(Math.max(0, one.start - 20), one.start))) continue;
    for (const [name, at] of takenBy(one, code, language)) {
      const isNew = one.names.includes(name)
        ? !old.has(`${one.source} ${name}`)
        : added.includes(`${one.namespace}.${name}`);
      const partner =
        isNew &&
        (module
          ? (await modules.lacks(module, name)) && module
          : await goPackageLacking(path, one.source, name, modules.tree));
      // A test may hold a program in a string.
      if (!partner || (await bareCodeOf(path, after))[at] === ' ') continue;
      const line = lineAt(code, at);
      found.push({ path, line, partner, places: [{ path, line, text: name }] });
    }
  }
  return found;
}

export const missingExport = rule({
  code: 'missing-export',
  evidence: 'fact',
  severity: 'warn',
  summary: 'The change imports a name from a module of the repository that lacks it.',
  remedy: 'Define and export the name there, or correct the import.',
  needs: ['edits', 'tree'],
  sentence: ({ text }) => `takes ${text} from it, which it does not export`,
  async find({ edits, tree }) {
    const [found, modules] = [[] as Found[], new Modules(tree)];
    for (const edited of edits) {
      const { language = '', role, path } = edited.name;
      // A fixture may be broken on purpose.
      if (
        /^(?:ts|py|rs|go)$/.test(language) &&
        role !== 'generated' &&
        !/fixture|testdata|playground/.test(path) &&
        edited.edit.added > 0
      )
        found.push(...(await unmetIn(edited, modules)));
    }
    return found;
  },
});
