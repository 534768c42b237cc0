// A closer look at the text of the likeliest files: how often each has the task's terms, and in which function.
import { definitionOn } from '../facts/definitions.js';
import { TOKEN, termIdsIn, termsIn, termsOfToken } from '../facts/terms.js';
import { LONGEST_LINE } from '../facts/words.js';
import { highest, saturated, weightOf } from './scores.js';
import type { Task } from './task.js';

/** In terms. */
const USUAL_LENGTH = { file: 2000, section: 150 };
const LONGEST_OPENING = 300;
/** Quick to test, and true of most lines that open a function or a type. */
const MAY_OPEN =
  /^\s*(?:[a-z]+(?:\(\w+\))? ){0,4}(?:def|class|function|func|fn|fun|struct|interface|trait|enum)\b|\) ?(?:[:\w][^;()]*)?\{$|^[A-Za-z].*(?:\(|=> \{)[^;]*$/;

/** From one definition to the next. The first of a file has no name. */
interface Section {
  name: string | undefined;
  line: number;
  terms: number[];
}

export interface Outline {
  sections: Section[];
}

export interface TextMatch {
  scores: Record<
    'text' | 'denseTitle' | 'coverage' | 'phrases' | 'section' | 'titleSection' | 'sectionName' | 'exactName',
    number
  >;
  /** The words of the task that it has, the most telling first. */
  words: string[];
  /** The names of the task that it declares, in their letter case. */
  declared: { name: string; line: number }[];
  /** The function that matches far better than its others. */
  standsOut: { name: string; line: number } | undefined;
}

export function outlineOf(text: string, isCode: boolean): Outline {
  const sections: Section[] = [{ name: undefined, line: 1, terms: [] }];
  for (const [row, line] of text.split('\n').entries()) {
    if (line.length > LONGEST_LINE) continue;
    const definition = isCode && line.length <= LONGEST_OPENING && MAY_OPEN.test(line) ? definitionOn(line) : undefined;
    if (definition?.kind === 'declaration') sections.push({ name: definition.name, line: row + 1, terms: [] });
    const { terms } = sections[sections.length - 1];
    for (const token of line.match(TOKEN) ?? []) for (const { id } of termsOfToken(token)) terms.push(id);
  }
  return { sections };
}

/** `rarities` has one number for each term of the task. */
export function textMatcher(task: Task, rarities: readonly number[]): (outline: Outline) => TextMatch {
  const places = new Map(task.terms.map(({ id }, at) => [id, at]));
  const worths = task.terms.map((term, at) => weightOf(term) * rarities[at]);
  const titleWorths = task.terms.map((term, at) => (term.isInTitle ? rarities[at] : 0));
  const titleWorth = titleWorths.reduce((sum, worth) => sum + worth, 0) || 1;
  const inTitle = task.titleTerms.filter(({ isCompound }) => !isCompound).map(({ id }) => places.get(id) as number);
  const phrases = new Set(inTitle.slice(1).map((second, at) => inTitle[at] * task.terms.length + second));
  const names = new Set(task.names.map(({ word }) => word));
  const sum = (counts: Map<number, number>, weights: readonly number[], worthOf: (count: number) => number): number => {
    let total = 0;
    for (const [at, count] of counts) total += weights[at] * worthOf(count);
    return total;
  };
  const worthOfName = (name: string | undefined): number => {
    const parts = termsIn(name ?? '').filter(({ isCompound }) => !isCompound).length || 1;
    const shared = termIdsIn(name ?? '')
      .map((id) => places.get(id))
      .filter((at) => at !== undefined);
    return shared.reduce((total, at) => total + worths[at], 0) * Math.min(1, shared.length / parts);
  };

  return ({ sections }) => {
    const [inFile, found] = [new Map<number, number>(), new Set<number>()];
    const scored = sections.map(({ name, line, terms }) => {
      const counts = new Map<number, number>();
      let previous = -1;
      for (const id of terms) {
        const at = places.get(id) ?? -1;
        if (at >= 0) counts.set(at, (counts.get(at) ?? 0) + 1);
        if (at >= 0 && previous >= 0 && phrases.has(previous * task.terms.length + at))
          found.add(previous * task.terms.length + at);
        previous = at;
      }
      for (const [at, count] of counts) inFile.set(at, (inFile.get(at) ?? 0) + count);
      const worthOf = (count: number): number => saturated(count, terms.length / USUAL_LENGTH.section, 0.5);
      return {
        name,
        line,
        all: sum(counts, worths, worthOf),
        title: sum(counts, titleWorths, worthOf),
        own: counts.size > 0 ? worthOfName(name) : 0,
      };
    });
    const length = sections.reduce((total, { terms }) => total + terms.length, 0) / USUAL_LENGTH.file;
    const declared = sections.flatMap(({ name, line }) => (name && names.has(name) ? [{ name, line }] : []));
    const rarityOf = (name: string): number => rarities[places.get(termsIn(name)[0].id) ?? -1] ?? 0;
    const [first, second] = scored.filter(({ name }) => name).sort((a, b) => b.all + b.own - a.all - a.own);
    const standsOut = first && first.all + first.own > 1.3 * (second ? second.all + second.own : 0) && first.title > 0;
    return {
      scores: {
        text: sum(inFile, worths, (count) => saturated(count, length)),
        denseTitle: sum(inFile, titleWorths, (count) => Math.log1p(count / Math.sqrt(length + 0.2))),
        coverage: sum(inFile, titleWorths, () => 1) / titleWorth,
        phrases: [...found].reduce(
          (total, pair) => total + rarities[pair % task.terms.length] + rarities[Math.floor(pair / task.terms.length)],
          0,
        ),
        section: highest(scored.map(({ all }) => all)),
        titleSection: highest(scored.map(({ title }) => title)),
        sectionName: highest(scored.map(({ own }) => own)),
        exactName: [...new Set(declared.map(({ name }) => name))].reduce((total, name) => total + rarityOf(name), 0),
      },
      words: [...inFile.keys()].sort((a, b) => worths[b] - worths[a] || a - b).map((at) => task.terms[at].word),
      declared: declared.sort((a, b) => rarityOf(b.name) - rarityOf(a.name)),
      standsOut: standsOut ? { name: first.name as string, line: first.line } : undefined,
    };
  };
}
