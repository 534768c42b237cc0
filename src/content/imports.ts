// The names that a file takes from other modules, by the shapes that common languages give an import.

export interface Import {
  names: string[];
  /** Those of them that the module need not have, as they stand for all of it or rename a part. */
  aliases: string[];
  source: string;
  /** The last part of the module's name. */
  module: string;
  /** Whether its spelling shows that it is the project's own. */
  isLocal: boolean;
  /** Whether it shows that it comes with the language. */
  isStandard: boolean;
}

const LIST = String.raw`[\w\s,*$]{1,4000}`;
const SHAPES = [
  String.raw`^(?:import|export) (?<names>[\w\s,*\${}]{1,4000}?) from ['"](?<source>[^'"\n]+)`,
  String.raw`^(?:const|let|var) (?<names>\{${LIST}\}|\w+) = require\(['"](?<source>[^'"\n]+)`,
  String.raw`^[ \t]*from (?<source>[\w.]+) import (?<names>\(${LIST}\)|[\w, ]+)`,
  String.raw`^[ \t]*(?:pub(?:\(\w+\))? )?use (?<source>[\w:]+)::(?<names>\{[\w\s,:]{1,4000}\}|\w+);`,
  String.raw`^import (?:static )?(?<source>[\w.]+)\.(?<names>\w+);`,
  String.raw`^[ \t]*import (?<source>(?<names>\w+)[\w.]*)\r?$`,
  String.raw`^[ \t]*import (?<source>[\w.]+) as (?<names>\w+)\r?$`,
  String.raw`^\t"(?<source>(?:[\w.-]+/)*(?<names>\w+))"$`,
].map((shape) => new RegExp(shape, 'gm'));

export function importsIn(text: string): Import[] {
  return SHAPES.flatMap((shape) =>
    [...text.matchAll(shape)].map(({ 0: whole, groups }) => {
      const { names, source } = groups as Record<'names' | 'source', string>;
      const isQuoted = /['"]/.test(whole);
      const renamed = names.match(/(?<= as )[\w$]+/g) ?? [];
      return {
        names: names.match(/[\w$]+/g) ?? [],
        aliases: [...(isQuoted ? (names.replace(/\{.*/s, '').match(/[\w$]+/g) ?? []) : []), ...renamed],
        source,
        module: /[\w-]*$/.exec(source.replace(/(?:\/index)?(?:\.[cm]?[jt]sx?)?$/, ''))?.[0] ?? '',
        isLocal: /^(?:\.|[@~#]\/|(?:crate|super|self)\b)/.test(source),
        isStandard: /^(?:node:|std::|javax?\.)/.test(source) || (whole.startsWith('\t"') && !source.includes('.')),
      };
    }),
  );
}
