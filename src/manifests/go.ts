import type { Manifest } from './manifest.js';

/** The arguments of each use of a directive, whether on its own line or in a parenthesised block. */
function directives(text: string, verb: string): string[][] {
  const found: string[][] = [];
  let block: string | undefined;
  for (const line of text.split('\n')) {
    const words = line.split('//')[0].match(/[()]|[^\s()"]+/g) ?? [];
    if (words.length === 0 || /\/\/ *indirect\b/.test(line)) continue;
    if (words.at(-1) === ')') block = undefined;
    else if (words[1] === '(') block = words[0];
    else if (block === verb) found.push(words);
    else if (block === undefined && words[0] === verb) found.push(words.slice(1));
  }
  return found;
}

/** A module path is an address, so only its last part serves as a name. */
export function readGoModule(text: string): Manifest {
  const withoutMajor = (path: string): string => path.replace(/\/v\d+$/, '');
  const path = directives(text, 'module')[0]?.[0];
  // An empty go.mod is the usual way to keep a folder out of the module above.
  if (path === undefined) return { isPackage: false, dependencies: [] };
  return {
    isPackage: true,
    name: withoutMajor(path).split('/').at(-1),
    dependencies: directives(text, 'require').map(([name = '', version]) => ({
      name: withoutMajor(name),
      version,
      development: false,
    })),
  };
}

export function readGoWorkspace(text: string): Manifest {
  return { isPackage: false, dependencies: [], members: directives(text, 'use').flat() };
}
