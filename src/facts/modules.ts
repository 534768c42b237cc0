// Which file an import means, and whether that file provides a name. Where it cannot be told, nothing is claimed.
import { posix } from 'node:path';
import { baseName, folderOf } from '../model/path.js';
import { codeOf } from '../syntax/code.js';
import { foldersAbove, inside, languageOf } from './file-names.js';
import { NamedText } from './occurrences.js';
import type { Tree } from './tree.js';
import { wholly } from './words.js';

const SCRIPT_ENDINGS = ['.ts', '.tsx', '.d.ts', '.js', '.jsx', '.mts', '.mjs', '.cts', '.cjs'];
const MAX_DEPTH = 5;
/** A module with one of these may provide names that it does not spell out. */
const OPEN_ENDED: Record<string, RegExp> = {
  ts: /\bexport =|\bdeclare module\b|\bexports\[|\(\s*(?:module\.)?exports\b(?!\.)|\bexports\s*=(?!\s*\{(?:[^.]|\.(?!\.\.)){0,20000}$)/,
  py: /\bimport \*|^def __getattr__|\bglobals\(\)|\bsys\.modules\b|^\s*global /m,
  rs: /::\*|^\w+!\s*[({]/m,
};

function scriptCandidates(from: string, source: string): string[] {
  const aliased = /^[@~]\/(.*)/.exec(source)?.[1];
  const home = aliased && foldersAbove(from).find((folder) => baseName(folder) === 'src');
  const path = home ? inside(home, aliased) : /^\.\.?(?:\/|$)/.test(source) && posix.join(folderOf(from), source, '.');
  if (!path) return [];
  const stems = [path.replace(/\.[cm]?jsx?$/, ''), inside(path === '.' ? '' : path, 'index')];
  return [path, ...stems.flatMap((stem) => SCRIPT_ENDINGS.map((ending) => stem + ending))];
}

function pythonCandidates(from: string, source: string, has: (path: string) => boolean): string[] {
  const dots = /^\.*/.exec(source)?.[0].length ?? 0;
  // What lies inside a package cannot be imported by its own name alone.
  const roots =
    dots > 0
      ? foldersAbove(from).slice(dots - 1, dots)
      : [...foldersAbove(from), 'src', 'lib'].filter((folder) => !has(inside(folder, '__init__.py')));
  const paths = roots.map((root) => posix.join(root, source.slice(dots).replaceAll('.', '/')));
  return paths.flatMap((path) => [posix.join(path, '__init__.py'), `${path}.py`]);
}

function rustCandidates(from: string, source: string): string[] {
  const [first, ...parts] = source.split('::');
  const root = first === 'crate' && foldersAbove(from).find((folder) => baseName(folder) === 'src');
  return root && parts.length > 0 ? ['.rs', '/mod.rs'].map((ending) => [root, ...parts].join('/') + ending) : [];
}

/** For JavaScript, TypeScript, Python and Rust. Undefined for a library. */
export function moduleOf(from: string, source: string, has: (path: string) => boolean): string | undefined {
  const candidates = { ts: scriptCandidates, py: pythonCandidates, rs: rustCandidates }[languageOf(from) as string];
  return candidates?.(from, source, has).find(has);
}

async function spellsOut(module: NamedText, name: string): Promise<boolean> {
  const occurrences = await module.occurrencesOf(name);
  const inCode = occurrences.filter(({ role }) => role !== 'comment');
  if (languageOf(module.path) === 'py')
    return inCode.some(({ role, scope, lead }) => role === 'import' || scope === 'file' || / as $/.test(lead));
  if (languageOf(module.path) === 'rs' || !/^export /m.test(module.text) || module.path.endsWith('.d.ts'))
    return inCode.length > 0;
  return occurrences.some(
    ({ isExported, role, text }) =>
      isExported || (role === 'comment' && /@(?:typedef|callback)|^\s*\*\s*\}/.test(text)),
  );
}

/** Answers for many names of one tree. */
export class Modules {
  readonly #opened = new Map<
    string,
    Promise<{ text: NamedText; isOpenEnded: boolean; passesOn: string[] } | undefined>
  >();

  readonly #named = new Map<string, NamedText>();

  constructor(readonly tree: Tree) {}

  named({ path, text }: { path: string; text: string }): NamedText {
    return this.#named.get(path) ?? (this.#named.set(path, new NamedText(path, text)).get(path) as NamedText);
  }

  resolve(from: string, source: string): string | undefined {
    return moduleOf(from, source, (path) => this.tree.has(path));
  }

  /** Whether it is certain that a module does not provide a name. */
  async lacks(path: string, name: string, depth: number = 0): Promise<boolean> {
    const opening = this.#opened.get(path) ?? this.#open(path);
    this.#opened.set(path, opening);
    const module = await opening;
    if (!module || module.isOpenEnded || depth > MAX_DEPTH || /^(?:default|self|__\w+__)$/.test(name)) return false;
    if ((await spellsOut(module.text, name)) || (await this.#isBeside(path, name))) return false;
    for (const source of module.passesOn) {
      const other = this.resolve(path, source);
      if (!other || !(await this.lacks(other, name, depth + 1))) return false;
    }
    return true;
  }

  /** In a declaration file or a stub, or as a module of a Python package. */
  async #isBeside(path: string, name: string): Promise<boolean> {
    const stub = path.replace(/\.([cm]?)js$/, '.d.$1ts').replace(/\.py$/, '.pyi');
    if (stub !== path && wholly(name).test((await this.tree.read(stub)) ?? '')) return true;
    if (baseName(path) !== '__init__.py') return false;
    const inner = inside(folderOf(path), name);
    const isInner = (other: string): boolean => other.startsWith(`${inner}.`) || other.startsWith(`${inner}/`);
    return name.startsWith('_') || this.tree.paths(isInner).length > 0 || this.tree.mayExistUntracked(`${inner}.py`);
  }

  async #open(path: string) {
    const [text, openEnded] = [await this.tree.read(path), OPEN_ENDED[languageOf(path) ?? '']];
    if (text === undefined || !openEnded || /\.(?:vue|svelte|astro)$/.test(path)) return undefined;
    const code = await codeOf(path, text);
    const passesOn = [...code.matchAll(/\bexport (?:type )?\* from ['"]([^'"\n]+)/g)].map(([, source]) => source);
    return { text: this.named({ path, text }), isOpenEnded: openEnded.test(code), passesOn };
  }
}
