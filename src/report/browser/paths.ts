// Paths as people type them, and as they are shortened for reading.
import type { ReportFile } from '../report-model.js';

const SHORT_PATH = 56;

function folded(text: string): string {
  return text.normalize().toLowerCase().replaceAll('\\', '/');
}

function isAbsolute(path: string): boolean {
  return /^(?:\/|~\/|[a-z]:\/|file:\/)/.test(path);
}

/** Git quotes an unusual name, with octal escapes for its bytes. */
function unescaped(text: string): string {
  return text.replace(/(?:\\[23][0-7]{2})+/g, (codes) =>
    new TextDecoder().decode(Uint8Array.from(codes.slice(1).split('\\'), (code) => Number.parseInt(code, 8))),
  );
}

/** What surrounds a path in a message, a trace or a diff, from the outside in. */
const WRAPPINGS: [RegExp, string][] = [
  [/^(?:---|\+\+\+) |[,;.:]$/g, ''],
  [/^["'`“‘(<[](.+)["'`”’)>\]]$/, '$1'],
  [/(?::\d+(?:[:-]\d+)?(?::.*)?|#l\d+(?:-l?\d+)?|\(\d+(?:, ?\d+)?\):?.*|["'], line \d+.*)$/, ''],
  [/^(?:file )?["'`“‘(<[]|["'`”’)>\]]$/g, ''],
  [/^[abiwco]\//, ''],
];

/** The text as it stands, since a file may have such a name, and then with each wrapping taken off. */
function readingsOf(text: string): string[] {
  const readings = [folded(text.trim()), folded(unescaped(text.trim()))];
  for (const [pattern, rest] of WRAPPINGS) readings.push(readings[readings.length - 1].replace(pattern, rest));
  return [...new Set(readings.map((reading) => reading.replace(/^(?:\.\/)+/, '')))];
}

/** The file that a path means. The page does not know where the repository lies, so an absolute path is read by its end. */
export function fileAt(files: ReportFile[], text: string): ReportFile | undefined {
  if (text === '') return undefined;
  const fitting = (typed: string): ReportFile[] => {
    const fits = (path: string): boolean => path === typed || (isAbsolute(typed) && typed.endsWith(`/${path}`));
    return files.filter(({ path }) => fits(folded(path))).sort((a, b) => b.path.length - a.path.length);
  };
  return files.find(({ path }) => path === text) ?? readingsOf(text).flatMap(fitting)[0];
}

/** The files that hold every word: the exact path first, then those that end in it, and otherwise in the given order. */
export function searchFiles(files: ReportFile[], text: string): ReportFile[] {
  const readings = readingsOf(text);
  if (readings[0] === '') return files;
  const exact = fileAt(files, text);
  const holding = (typed: string): ReportFile[] => {
    const words = typed.split(/\s+/);
    return typed === '' ? [] : files.filter((file) => words.every((word) => folded(file.path).includes(word)));
  };
  const typed = readings.find((reading) => holding(reading).length > 0) ?? '';
  const ends = ({ path }: ReportFile): number => Number(folded(path).endsWith(`/${typed}`));
  const found = holding(typed).filter((file) => file !== exact);
  return [...(exact ? [exact] : []), ...found.sort((a, b) => ends(b) - ends(a))];
}

/**
 * Gives a file's path without the folder `within`. A long one loses folders from its middle, but keeps its package and
 * as many of its last folders as it takes to tell it from every other file.
 */
export function labeller(files: ReportFile[]): (file: ReportFile, within?: string) => string {
  const keyOf = ({ home, path }: ReportFile): string => `${home}\0${path.slice(path.lastIndexOf('/') + 1)}`;
  const namesakes = new Map<string, string[]>();
  for (const file of files) {
    if (!namesakes.has(keyOf(file))) namesakes.set(keyOf(file), []);
    namesakes.get(keyOf(file))?.push(file.path);
  }
  return (file, within = '') => {
    const whole = file.path.slice(within.length);
    if (whole.length <= SHORT_PATH) return whole;
    const start = `${file.home || file.path.split('/')[0]}/`.slice(within.length);
    const parts = whole.slice(start.length).split('/');
    for (let kept = 2; kept < parts.length - 1; kept++) {
      const end = `/${parts.slice(-kept).join('/')}`;
      if (namesakes.get(keyOf(file))?.every((path) => path === file.path || !path.endsWith(end)))
        return `${start}…${end}`;
    }
    return whole;
  };
}
