// The parameters that a function is given where it is defined, and the arguments where it is called.
import { endingOf } from '../model/path.js';

/** In characters. A longer list is not counted. */
const LONGEST_LIST = 2000;
/** Languages in which a call spells out its arguments, so that they can be counted. One group can call each other. */
const FAMILIES = ['c h cc cpp hpp', 'ts tsx mts js jsx mjs cjs', 'py pyi', 'java', 'go', 'rs', 'cs', 'php'].map(
  (group) => group.split(' '),
);
const OPENING = /(?<![\w$])([A-Za-z_$][\w$]{3,80})(?:<[^()\n]{1,200}>)?( = (?:async )?)?\(/g;
const AFTER_DEFINER = /\b(?:function\*?|def|fn|func(?: \([^()]*\))?) +$/;
const AFTER_TYPE = /^\s*[A-Za-z_](?:[\w<>[\],.? *&]|::)*[\w>\]] ?[ *&]+$/;
const IN_STATEMENT =
  /\b(?:return|else|new|await|yield|throw|raise|case|do|go|defer|if|elif|while|for|in|with|not|and|or|match|assert|typeof)\b|[,?&] $/;
const RECEIVER = /^(?:&?(?:'\w+ )?(?:mut )?self|cls|this)\b/;
/** With one of these, the commas of a call do not tell its arguments. A macro may stand for several. */
const UNCOUNTABLE = /^(?:\.\.\.|\*\*|\*(?:args|\[)|\||move \||lambda\b)|\.\.\.$|\w<[^<>()]*$|^\s*#|^[A-Z_]+\(/m;

export interface Signature {
  name: string;
  /** A `prototype` has no body, and a `macro` no types. */
  kind: 'call' | 'definition' | 'prototype' | 'macro';
  /** Its first and last line. */
  line: number;
  end: number;
  /** The arguments that it takes. For a call, both are the number that it gives. */
  least: number;
  most: number;
  /** The parameters without their names, as C writes them. */
  types: string;
  /** Whether a definition names its receiver, as `self`. */
  hasReceiver: boolean;
  /** The text before the name on its line. */
  before: string;
}

/** Undefined for a language whose calls are not counted. */
export function familyOf(path: string): string | undefined {
  const ending = endingOf(path);
  return FAMILIES.find((group) => group.includes(ending))?.[0];
}

function listAt(code: string, open: number, nesting: string): { items: string[]; close: number } | undefined {
  const items: string[] = [];
  let [depth, start] = [0, open + 1];
  for (let at = start; at < Math.min(code.length, open + LONGEST_LIST); at++) {
    const bracket = code[at] === '>' && '=-'.includes(code[at - 1]) ? -1 : nesting.indexOf(code[at]);
    if (bracket >= 0) depth += bracket % 2 === 0 ? 1 : -1;
    if (depth > 0 || (depth === 0 && code[at] !== ',')) continue;
    items.push(code.slice(start, at).trim());
    if (depth < 0) return { items: items.filter((item) => item !== ''), close: at };
    start = at + 1;
  }
  return undefined;
}

function kindOf(before: string, after: string, isAssigned: boolean): Signature['kind'] | undefined {
  if (isAssigned) return /^(?::[^=;]*)? =>/.test(after) ? 'definition' : undefined;
  if (/#\s*define\s+$/.test(before)) return 'macro';
  if (AFTER_DEFINER.test(before)) return 'definition';
  if (/\bclass +$/.test(before)) return undefined;
  if (AFTER_TYPE.test(before) && !IN_STATEMENT.test(before))
    return /^[\w\s(),]*;/.test(after) ? 'prototype' : 'definition';
  return before.trim() === '' && /^(?:: \S|\s*\{| [\w*([])/.test(after) ? 'definition' : 'call';
}

function typeOf(parameter: string): string {
  const words =
    parameter
      .replace(/\b(?:const|[A-Z_]*UNUSED\w*)\b/g, '')
      .replace(/\[\w*\]/, '*')
      .match(/\w+|\S/g) ?? [];
  const last = words.findLastIndex((word) => /\w/.test(word));
  const isName =
    last > 0 && !/^(?:struct|enum|union)$/.test(words[last - 1]) && !/^(?:int|long|char)$/.test(words[last]);
  return (isName ? words.toSpliced(last, 1) : words).join(' ');
}

function takenBy(items: readonly string[]): Pick<Signature, 'least' | 'most' | 'types' | 'hasReceiver'> {
  const hasReceiver = RECEIVER.test(items[0] ?? '');
  const parameters = items.slice(Number(hasReceiver)).filter((item) => !/^(?:void|[*/])$/.test(item));
  const isRest = (item: string): boolean => /^\*|^[^{]*\.\.\.|^params /.test(item);
  const isOptional = (item: string): boolean => isRest(item) || /^\w+\?|[^=!<>]=(?![=>])[^}]*(?:\{\s*\})?$/.test(item);
  return {
    least: parameters.filter((item) => !isOptional(item)).length,
    most: parameters.some(isRest) ? Number.POSITIVE_INFINITY : parameters.length,
    types: parameters.map(typeOf).join(),
    hasReceiver,
  };
}

/** `code` has no comments and no text in its strings, and starts at the line `first`. */
export function signaturesIn(code: string, first: number, isWanted: (name: string) => boolean): Signature[] {
  const found: Signature[] = [];
  let [line, counted] = [first, 0];
  const linesIn = (start: number, end: number): number => code.slice(start, end).split('\n').length - 1;
  for (const { 0: opening, 1: name, 2: assigned, index } of code.matchAll(OPENING)) {
    const open = index + opening.length - 1;
    const list = isWanted(name) && listAt(code, open, '()[]{}');
    if (!list) continue;
    const before = code.slice(Math.max(0, index - 200), index).replace(/^.*\n/s, '');
    const kind = kindOf(before, code.slice(list.close + 1, list.close + 200), assigned !== undefined);
    if (!kind || (kind === 'call' && list.items.some((item) => UNCOUNTABLE.test(item)))) continue;
    const { length } = list.items;
    const taken =
      kind === 'call'
        ? { least: length, most: length, types: '', hasReceiver: false }
        : takenBy((listAt(code, open, '()[]{}<>') ?? list).items);
    [line, counted] = [line + linesIn(counted, index), index];
    found.push({ name, kind, line, end: line + linesIn(index, list.close), before, ...taken });
  }
  return found;
}
