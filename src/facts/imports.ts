// The names that a file takes from other modules, by the shapes that common languages give an import.

export interface Import {
  source: string;
  /** What it takes, as the module calls them. */
  names: string[];
  /** The name that stands for the whole module, if there is one. */
  namespace?: string;
  /** Where it starts and ends in the text. */
  start: number;
  end: number;
}

const NAME = String.raw`[\w$\xc0-\ud7ff]+`;
const LIST = `[^{}()'";]{0,8000}`;
const SHAPES = [
  String.raw`^[ \t]{0,40}(?:import|export) (?:type )?(?:${NAME}, ?)?(?:\{(?<names>${LIST})\}|(?:\* as )?(?<namespace>${NAME})) from ['"](?<source>[^'"\n]+)`,
  String.raw`^[ \t]{0,40}(?:const|let|var) (?:\{(?<names>${LIST})\}|(?<namespace>${NAME})) = require\(['"](?<source>[^'"\n]+)['"]\)(?![.(])`,
  String.raw`\brequire\(['"](?<source>[^'"\n]{1,300})['"]\)\.(?<names>${NAME})`,
  String.raw`^[ \t]{0,40}from (?<source>[\w.]+) import (?<names>\(${LIST}\)|[^\n#;]+)`,
  String.raw`^[ \t]{0,40}(?:pub(?:\(\w+\))? )?use (?<source>[\w:]{1,200})::(?<names>\{${LIST}\}|\w+)(?: as \w+)?;`,
  String.raw`^import (?:static )?(?<source>[\w.]{1,300})\.(?<names>\w+);`,
  String.raw`^[ \t]{0,40}import (?<source>[\w.]+)(?: as (?<namespace>\w+))?$`,
  String.raw`^(?:\t|import )(?:(?<namespace>\w+) )?"(?<source>[\w./-]+)"$`,
].map((shape) => new RegExp(shape, 'gm'));
const FIRST_NAME = new RegExp(String.raw`^[\s({]*(?:type )?(${NAME})(?![\w$]|::)`);

/** `code` should have no comments. */
export function importsIn(code: string): Import[] {
  return SHAPES.flatMap((shape) =>
    [...code.matchAll(shape)].map(({ 0: whole, index: start, groups = {} }) => {
      const {
        names,
        source,
        namespace = names === undefined ? /\w+$/.exec(source.slice(-80))?.[0] : undefined,
      } = groups;
      const taken = (names ?? '').split(',').flatMap((item) => FIRST_NAME.exec(item)?.[1] ?? []);
      return { source, names: taken, namespace, start, end: start + whole.length };
    }),
  );
}
