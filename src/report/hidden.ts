// Hidden coupling: two files that change together, although neither names the other.
import { posix } from 'node:path';
import { BlobTexts } from '../facts/blob-texts.js';
import { fileNameOf, stemOf } from '../facts/file-names.js';
import { hashesOf, holds } from '../facts/words.js';
import type { Repository } from '../git/repository.js';
import { baseName, folderOf } from '../model/path.js';
import type { CoChangeGraph } from './co-change-graph.js';

/** A word that `hashesOf` can find. */
const PLAIN_WORD = /^\.?[a-z\d](?:[_-]*[a-z\d]){2,}$/i;
/** What stands before a short name, such as `db`, where it is a module's. */
const IMPORTING = /(?:[/'"<.]|::|\b(?:import|from|mod|use) )$/;

function holdsAsModule(text: string, word: string): boolean {
  for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) {
    const [before, after] = [text.slice(Math.max(0, at - 8), at), text.charAt(at + word.length)];
    if (IMPORTING.test(before) && !/[\p{L}\p{N}_]/u.test(after)) return true;
  }
  return false;
}

/** Whether a path stands in a text and ends there, and does not go on to some file in it. */
function holdsWhole(text: string, folder: string): boolean {
  for (let at = text.indexOf(folder); at >= 0; at = text.indexOf(folder, at + 1)) {
    const end = at + folder.length;
    if (!/[\w.-]/.test(text.charAt(at - 1)) && !/^\/?(?:[\w-]|\.[\w.])/.test(text.slice(end, end + 3))) return true;
  }
  return false;
}

/** As `uses: ./.github/actions/x` names the action.yml in it, and `require('..')` the index.js above. */
function namesFolderOf(text: string, own: string, path: string): boolean {
  const folder = folderOf(path);
  const relative = posix.relative(`/${folderOf(own)}`, `/${folder}`) || '.';
  if (/^[./]+$/.test(relative) && /^index\./.test(baseName(path)))
    if (new RegExp(`\\b(?:require\\(|import\\(|from )['"]${relative.replaceAll('.', '\\.')}/?['"]`).test(text))
      return true;
  // A file may well name a folder around itself, and a folder's bare name is only a word.
  if (/^[./]+$/.test(relative)) return false;
  const spellings = [folder, relative].flatMap((one) => (one.includes('/') ? [one] : [`./${one}`, `${one}/`]));
  return spellings.some((spelling) => holdsWhole(text, spelling));
}

/** Which of the paths a file's text names: by the file's name, by that as a word in any letter case, or by its folder. */
function namedIn(text: string, own: string, paths: readonly string[]): Set<string> {
  let hashes: Int32Array | undefined;
  return new Set(
    paths.filter((path) => {
      const { word, hash } = fileNameOf(path, 'production');
      if (text.includes(baseName(path)) || namesFolderOf(text, own, path)) return true;
      if (!PLAIN_WORD.test(word)) return holdsAsModule(text, word);
      hashes ??= hashesOf(text);
      return holds(hashes, hash);
    }),
  );
}

/** As parser_test.go names parser.go without a word of it inside. */
function isNamedAfter(a: string, b: string): boolean {
  return baseName(a) !== baseName(b) && stemOf(a) === stemOf(b);
}

/** Sets `hidden` on each edge, except where a file is absent from the repository's tip or is no text. */
export async function markHidden(graph: CoChangeGraph, repository: Repository): Promise<void> {
  const { changes, irregular } = await repository.engine.list(repository.tip as string);
  const isOpen = (source: string, target: string, tooling: boolean): boolean =>
    !tooling && !isNamedAfter(source, target);
  const others = new Map<string, string[]>();
  graph.forEachEdge((_key, { tooling }, source, target) => {
    if (!isOpen(source, target, tooling)) return;
    others.set(source, [...(others.get(source) ?? []), target]);
    others.set(target, [...(others.get(target) ?? []), source]);
  });
  const pathsOf = new Map<string, string[]>();
  for (const { path, after } of changes) {
    if (after && others.has(path) && !irregular?.has(path)) pathsOf.set(after, [...(pathsOf.get(after) ?? []), path]);
  }
  const named = new Map<string, Set<string>>();
  await new BlobTexts(repository).each(
    pathsOf.keys(),
    (blob, content) => {
      if (!('text' in content)) return;
      for (const path of pathsOf.get(blob) ?? []) named.set(path, namedIn(content.text, path, others.get(path) ?? []));
    },
    false,
  );
  graph.forEachEdge((_key, edge, source, target) => {
    const [forth, back] = [named.get(source)?.has(target), named.get(target)?.has(source)];
    if (!isOpen(source, target, edge.tooling) || forth || back) edge.hidden = false;
    else if (forth === false && back === false) edge.hidden = true;
  });
}

/** The hidden pairs, and their files. */
export function onlyHidden(graph: CoChangeGraph): CoChangeGraph {
  const part = graph.copy();
  for (const key of graph.filterEdges((_key, { hidden }) => !hidden)) part.dropEdge(key);
  for (const path of graph.nodes()) if (part.degree(path) === 0) part.dropNode(path);
  return part;
}
