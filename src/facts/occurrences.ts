// Where a name stands in a file, and what it is doing there.
import { once } from '../model/remembered.js';
import { type Ask, parserOfText } from '../syntax/answers.js';
import { bareCode, withoutComments } from '../syntax/comments.js';
import { type NameRole, roleAt } from '../syntax/name-role.js';
import { definitionOn, IMPORT } from './definitions.js';
import { type Import, importsIn } from './imports.js';
import { LETTERS, LONGEST_LINE } from './words.js';

/** Of one name in one file. */
const MAX_OCCURRENCES = 60;
/** So many searches of a text cost about as much as listing all its names. */
const SEARCHES = 20;
const NAME = new RegExp(`[\\w$${LETTERS}]+`, 'g');

type Place = [at: number, column: number];

export interface Occurrence extends NameRole {
  line: number;
  /** Its line, and the part of it that comes before the name. */
  text: string;
  lead: string;
}

/** A text that is asked about many names. Each answer costs only what that name's places do. */
export class NamedText {
  readonly lines: string[];
  readonly #starts: number[] = [];
  readonly #index = once(() => this.#indexNames());
  readonly #ask: Ask;
  #searches = 0;
  #code: string | undefined;
  #bare: string | undefined;
  #imports: Import[] | undefined;

  constructor(
    readonly path: string,
    readonly text: string,
  ) {
    this.#ask = parserOfText(path, text);
    this.lines = text.split('\n');
    let start = 0;
    for (const line of this.lines) {
      this.#starts.push(start);
      start += line.length + 1;
    }
  }

  /** By pattern, without its comments. */
  get code(): string {
    this.#code ??= withoutComments(this.path, this.text);
    return this.#code;
  }

  get imports(): Import[] {
    this.#imports ??= importsIn(this.code);
    return this.#imports;
  }

  has(name: string): boolean {
    return this.#placesOf(name).length > 0;
  }

  /** By the parser, or where there is no grammar, by the shape of the line. */
  async occurrencesOf(name: string): Promise<Occurrence[]> {
    const places = this.#placesOf(name);
    const starts = places.map(([at, column]) => this.#starts[at] + column);
    const roles =
      places.length > 0 &&
      (await this.#ask(`roles of ${name}`, (root) => starts.map((start) => roleAt(root, start, start + name.length))));
    return places.map(([at, column], index) => ({
      ...(roles ? roles[index] : this.#roleByShape(name, at, starts[index])),
      line: at + 1,
      text: this.lines[at],
      lead: this.lines[at].slice(0, column),
    }));
  }

  /** For the first few names, only the lines that have them are taken apart. */
  #placesOf(name: string): Place[] {
    const names = this.#searches++ < SEARCHES ? this.#indexNames((line) => line.includes(name)) : this.#index();
    return names.get(name) ?? [];
  }

  #indexNames(isWanted: (line: string) => boolean = () => true): Map<string, Place[]> {
    const index = new Map<string, Place[]>();
    this.lines.forEach((line, at) => {
      if (line.length > LONGEST_LINE || !isWanted(line)) return;
      for (const { 0: name, index: column } of line.matchAll(NAME)) {
        const places = index.get(name);
        if (!places) index.set(name, [[at, column]]);
        else if (places.length < MAX_OCCURRENCES) places.push([at, column]);
      }
    });
    return index;
  }

  #roleByShape(name: string, at: number, start: number): NameRole {
    this.#bare ??= bareCode(this.path, this.text);
    const [isInCode, isBare] = [this.code, this.#bare].map((text) => text.startsWith(name, start));
    if (!isBare) return { role: isInCode ? 'string' : 'comment' };
    const [line, definition] = [this.lines[at], definitionOn(this.lines[at])];
    if (definition?.name !== name) return { role: IMPORT.test(line) ? 'import' : 'use' };
    if (definition.kind === 'key') return { role: 'key' };
    return { role: 'definition', scope: definition.kind === 'local' ? 'local' : /^\s/.test(line) ? 'member' : 'file' };
  }
}

export function lineAt(text: string, index: number): number {
  let line = 1;
  for (let at = text.indexOf('\n'); at >= 0 && at < index; at = text.indexOf('\n', at + 1)) line++;
  return line;
}
