// The function that an edit lies in. The gate's own places take any assignment or call for one, which a reader would not.
import type { Texts } from '../change/change-set.js';
import { type Block, blocksBetween, indentOf } from '../facts/blocks.js';
import { definitionOn, isCommentLine } from '../facts/definitions.js';

const LONGEST_LINE = 300;
const MAX_PARAMETER_LINES = 60;

const CODE =
  /\.(?:[cm]?[jt]sx?|vue|svelte|pyi?|rb|php|go|rs|[ch](?:pp|xx)?|cc|hh|mm?|cs|java|kts?|scala|groovy|swift|dart|lua|p[lm]|(?:ba|z)?sh)$/i;
const KEYWORD =
  /^(?:if|else|elif|for|foreach|while|do|switch|when|try|catch|except|finally|with|using|lock|synchronized|return|function|func|async|default)$/;

const NAME = String.raw`[A-Za-z_$][\w$]*`;
/** `res.send =`, `const send: Sender =` or `send:`, and the value. */
const BINDING = new RegExp(
  String.raw`^\s*(?:(?:export|const|let|var|public|protected|private|static|readonly) )*(?:(?:module\.)?exports\.|this\.)?(?!module\.exports\b)(${NAME}(?:\.${NAME})*)(?:(?:: [^=(]+)? *=(?![=>])|:) *(?:[\w$.]+ = )*(?:async\b *)?(.*)`,
);
const FUNCTION_VALUE = new RegExp(String.raw`^(?:function\b|${NAME} *=>)`);
const INTRODUCED = new RegExp(
  String.raw`(?:^\s*(?:[\w()]+ )*?(?:def|fn|fun|func(?: \([^)]*\))?|sub) +(?:self\.)?|(?:^|[(,=] *|^\s*(?:\w+ )*)function\b[ *]+)(${NAME})(?= *(?:[(<[{?!]|$))`,
);
/** Modifiers and types, a name and a parenthesis. Only what follows the parameters tells it from a call. */
const SIGNATURE = new RegExp(String.raw`^\s*(?:[\w<>[\],.?:]+[ *&]+)*?[*#]?((?:\w+::)*~?${NAME})(?:<[^()]*>)? ?\(`);
/** A callback, a property or an arrow of one line belongs to the function around it, if there is one. */
const DETAIL = /^\s*[\w$]+: |[(,] *(?:async )?function\b|=>.*[;,]$/;
const STATEMENT = /^\s*(?:return|new|throw|await|yield|case|match|if|for|while|switch)\b/;
const TYPE = /\b(?:class|interface|trait|struct|union|enum|record|type)\b/;
const OWNER =
  /(?:\bimpl(?:<.*?>)? (?:.* for )?|\b(?:class|interface|trait|struct|enum|record|module|object|extension|const|let|var) )(\w+)/;
/** Go names a method's type before the method. */
const RECEIVER = /^func \((?:\w+ )?\*?(\w+)/;
const IMPORT = /\b(?:require|import)\(|^\s*(?:import|export(?: type)? [{*])/;
/** Closing brackets, a brace on a line of its own, the preprocessor and labels stand outside the indentation. */
const ASIDE = /^\s*(?:[)\]}>]|\{\s*$|#\s*(?:if|el|endif|include|pragma|undef))|^ ?\w+:\s*$/;

/** What follows the parenthesis that closes the one at `column`, up to the end of the next line. */
function afterParameters(lines: readonly string[], at: number, column: number): string {
  const text = lines.slice(at, at + MAX_PARAMETER_LINES).join('\n');
  let depth = 0;
  for (let index = column; index < text.length; index++) {
    if (text[index] === '(') depth++;
    else if (text[index] === ')' && --depth === 0)
      return text
        .slice(index + 1)
        .split('\n', 2)
        .join('\n');
  }
  return '';
}

function functionAt(lines: readonly string[], at: number): string | undefined {
  const line = lines[at];
  const [, bound, value = ''] = BINDING.exec(line) ?? [];
  const isArrow = (): boolean =>
    /^(?:<[^()]*>)?\(/.test(value) &&
    /^(?::.*)? *=>(?!.*;$)|^ *=>/m.test(afterParameters(lines, at, line.indexOf('(', line.length - value.length)));
  if (bound && (FUNCTION_VALUE.test(value) || isArrow())) return bound;
  const introduced = INTRODUCED.exec(line);
  if (introduced) return introduced[1];
  const signature = STATEMENT.test(line) ? null : SIGNATURE.exec(line);
  if (!signature || KEYWORD.test(signature[1])) return undefined;
  const hasBody = /^(?:: .*| [\w ,.<>:-]+)?\s*\{/.test(afterParameters(lines, at, signature[0].length - 1));
  return hasBody ? signature[1] : undefined;
}

/** The line itself and those that open what it lies in, from the inside out. */
function linesAround(lines: readonly string[], start: number): number[] {
  const around: number[] = [];
  // The stars of a block comment stand one column in.
  let indent = indentOf(lines[start]) - (/^\s*\*/.test(lines[start]) && isCommentLine(lines[start]) ? 1 : 0);
  if (ASIDE.test(lines[start])) indent += /^\s*[)\]}>{]/.test(lines[start]) ? 1 : 0;
  else if (!isCommentLine(lines[start])) around.push(start);
  for (let at = start - 1; at >= 0 && indent > 0; at--) {
    const own = indentOf(lines[at]);
    if (own < 0 || own >= indent || isCommentLine(lines[at]) || ASIDE.test(lines[at])) continue;
    // A macro holds the next line only if it goes on.
    if (/^\s*#\s*define\b.*[^\\]$/.test(lines[at])) continue;
    around.push(at);
    indent = own;
  }
  return around.filter((at) => lines[at].length <= LONGEST_LINE);
}

export interface Place {
  name: string;
  /** The type or function that a function belongs to, or ''. */
  owner?: string;
}

function ownerOf(lines: readonly string[], at: number): string {
  const outer = linesAround(lines, at).filter((other) => other !== at);
  const names = outer.map((other) => functionAt(lines, other) ?? OWNER.exec(lines[other])?.[1]);
  return RECEIVER.exec(lines[at])?.[1] ?? names.find(Boolean) ?? '';
}

/** The owners of the functions of one name in a text. */
export function ownersOf(text: string, name: string): Set<string> {
  const lines = text.split('\n');
  const defines = (line: string, at: number): boolean =>
    line.length <= LONGEST_LINE && line.includes(name) && functionAt(lines, at) === name;
  return new Set(lines.flatMap((line, at) => (defines(line, at) ? ownerOf(lines, at) : [])));
}

/** The innermost function, or else the innermost type, or else what the file defines at its top level. */
function placeInCode(lines: readonly string[], start: number): Place | undefined {
  const around = linesAround(lines, start);
  let passed: Place | undefined;
  for (const at of around) {
    const name = functionAt(lines, at);
    if (name === undefined) continue;
    passed = { name, owner: ownerOf(lines, at) };
    if (!DETAIL.test(lines[at])) break;
  }
  if (passed !== undefined) return passed;
  if (around.some((at) => IMPORT.test(lines[at]) && indentOf(lines[at]) === 0)) return undefined;
  for (const line of around.map((at) => lines[at])) {
    const { name, kind } = definitionOn(line) ?? {};
    if (name === undefined || kind !== 'declaration' || KEYWORD.test(name)) continue;
    const isCallOrPrototype = line.includes(`${name}(`) && !/^\s*(?:#|class\b)/.test(line);
    if (!isCallOrPrototype && (indentOf(line) === 0 || TYPE.test(line.slice(0, line.indexOf(name))))) return { name };
  }
  return undefined;
}

/** In prose and data, a block that starts with a declaration belongs to that, not to what lies around it. */
function placeInText({ removed, added, place }: Block): Place | undefined {
  const first = [...removed, ...added].find((line) => line.trim() !== '');
  if (first === undefined) return undefined;
  const definition = definitionOn(first);
  const name = definition?.kind === 'declaration' ? definition.name : place;
  return name === undefined ? undefined : { name };
}

/** The functions, or failing that the types, keys or headings, that an edit of this file touches. */
export function placesEdited(path: string, texts: Texts): Place[] {
  const [before, after] = [texts.before, texts.after].map((text) => text.replaceAll('\r\n', '\n').split('\n'));
  const inCode = ({ removed, added, oldLine, line }: Block): Place | undefined => {
    for (const start of [/^\s*\w/, /\S/]) {
      const [old, next] = [removed, added].map((side) => side.findIndex((text) => start.test(text)));
      if (next >= 0) return placeInCode(after, line - 1 + next);
      if (old >= 0) return placeInCode(before, oldLine - 1 + old);
    }
    return undefined;
  };
  return blocksBetween(texts).flatMap((block) => (CODE.test(path) ? inCode(block) : placeInText(block)) ?? []);
}
