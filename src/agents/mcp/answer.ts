import { plainText } from '../../model/text.js';
import { DATA_NOTE, listWithin } from '../advice.js';
import { MAX_BODY, MAX_CAUTIONS } from './bounds.js';

export const NOT_APPROVAL = 'Nothing on record means unknown, not safe.';
export const MAX_NAME = 500;
/** A client may wait only a minute for a tool. */
export const READING_MS = 40_000;
/** Leaves room for the heading. */
const MAX_LIST = MAX_BODY - 700;
const MAX_CAUTION = 300;

export interface Answer {
  text: string;
  result: Record<string, unknown>;
}

/** Some clients show a model only the text and others only the structured result, so the cautions stand in both. */
export function answerOf(
  heading: string,
  entries: readonly string[],
  result: Answer['result'],
  closing: readonly string[] = [NOT_APPROVAL],
): Answer {
  const wanted = [...new Set(closing)].map((caution) => plainText(caution, MAX_CAUTION));
  // Quoting may double a text's size.
  const cautions = listWithin(wanted, (MAX_CAUTIONS - DATA_NOTE.length) / 2).text.split('\n');
  const list = entries.length > 0 ? [DATA_NOTE, listWithin(entries, MAX_LIST).text] : [];
  return {
    text: [heading, ...list, ...cautions].join('\n'),
    result: { ...result, cautions: [DATA_NOTE, ...cautions] },
  };
}
