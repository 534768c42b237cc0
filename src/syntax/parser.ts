// Tree-sitter's grammars, each loaded when a file first needs it.
import { createRequire } from 'node:module';
import type * as TreeSitter from '@vscode/tree-sitter-wasm';
import { endingOf } from '../model/path.js';
import { once, remembered } from '../model/remembered.js';

export type SyntaxNode = TreeSitter.Node;

const ENDINGS = {
  javascript: 'js jsx mjs cjs',
  typescript: 'ts mts cts',
  tsx: 'tsx',
  python: 'py pyi',
  go: 'go',
  rust: 'rs',
  java: 'java',
  cpp: 'c h cc hh cpp hpp cxx',
  'c-sharp': 'cs',
  php: 'php',
  ruby: 'rb rake gemspec',
  bash: 'sh bash',
  powershell: 'ps1',
  css: 'css',
};
/** The parser reports about once in 200 characters. Text that needs far more is given up, after the same work anywhere. */
const CHARACTERS_A_REPORT = 20;
/** Trees are kept for this much text, and always for the last. */
const KEPT_CHARACTERS = 1_500_000;

const library = once(async () => {
  const require = createRequire(import.meta.url);
  const sitter: typeof TreeSitter = require('@vscode/tree-sitter-wasm');
  await sitter.Parser.init();
  return {
    sitter,
    fileOf: (name: string) => require.resolve(`@vscode/tree-sitter-wasm/wasm/tree-sitter-${name}.wasm`),
  };
});

const parserOf = remembered(async (grammar: string) => {
  const { sitter, fileOf } = await library();
  return new sitter.Parser().setLanguage(await sitter.Language.load(fileOf(grammar)));
});

/** The newest last. A tree lies outside the collected heap, and must be deleted. */
const trees: { grammar: string; text: string; tree: TreeSitter.Tree | null }[] = [];

export function grammarOf(path: string): string | undefined {
  const ending = endingOf(path);
  return Object.entries(ENDINGS).find(([, endings]) => endings.split(' ').includes(ending))?.[0];
}

/** What `read` makes of a text's syntax tree, which it must not keep. Undefined where there is none. */
export async function parsed<T>(path: string, text: string, read: (root: SyntaxNode) => T): Promise<T | undefined> {
  const grammar = grammarOf(path);
  if (grammar === undefined) return undefined;
  const parser = await parserOf(grammar);
  let known = trees.find((one) => one.grammar === grammar && one.text === text);
  if (!known) {
    let reportsLeft = 100 + text.length / CHARACTERS_A_REPORT;
    parser.reset();
    // A NUL would end the text. The callback stops the parser by returning true.
    known = {
      grammar,
      text,
      tree: parser.parse(text.replaceAll('\0', '\x01'), null, { progressCallback: () => --reportsLeft < 0 }),
    };
    let size = trees.reduce((sum, one) => sum + one.text.length + 1000, text.length);
    for (; trees.length > 0 && size > KEPT_CHARACTERS; trees.shift()?.tree?.delete())
      size -= trees[0].text.length + 1000;
    trees.push(known);
  }
  return known.tree ? read(known.tree.rootNode) : undefined;
}

/** A comment, or the string that opens a module, a class or a function of Python. */
export function isComment(node: SyntaxNode): boolean {
  if (node.type.endsWith('comment')) return true;
  if (node.type !== 'expression_statement' || node.firstChild?.firstChild?.type !== 'string_start') return false;
  const before = node.previousNamedSibling;
  return node.childCount === 1 && node.firstChild.type === 'string' && (!before || before.type === 'comment');
}
