// How messages name other commits, and the small tools that the wording rules are written with.
import { detached } from '../../model/text.js';

/** A pattern in any letter case. Line breaks and indentation in the template are only layout. */
export function wording(template: TemplateStringsArray, ...parts: string[]): RegExp {
  return new RegExp(String.raw(template, ...parts).replace(/\n\s*/g, ''), 'i');
}

/** A pattern that matches where any line of a table does. Its groups capture nothing. */
export function anyOf(lines: readonly string[]): RegExp {
  return new RegExp(lines.join('|').replace(/(?<![\\[])\((?!\?)/g, '(?:'), 'i');
}

/** The source of a pattern for a commit id, full or short. */
export const ID = String.raw`[0-9a-f]{7,64}\b`;

/** The source of a pattern for a commit or a pull request, in the spellings that people use. */
export const REFERENCE = wording`(?:
  (?:(?:commit|changeset|revision|PR|MR|(?:pull|merge) request)s?:? )?[[(\x60'"]?
  (?:${ID}|(?:[\w.-]{1,40}/[\w.-]{1,60})?[#!]\d{1,9}\b|
    https?://\S{1,120}?/(?:commit/${ID}|(?:pull|merge_requests)/\d{1,9}\b))
)`.source;

export function idsIn(text: string): string[] {
  return (text.match(/(?<![\w#!])[0-9a-f]{7,64}\b/gi) ?? []).map((id) => detached(id.toLowerCase()));
}

export function pullsIn(text: string): number[] {
  return [...text.matchAll(/(?:[#!]|\/pull\/|\/merge_requests\/)(\d{1,9})\b/g)].map((match) => Number(match[1]));
}

const QUOTED_LINE = /^[ \t]{0,8}>.*/gm;
const CITED_SUBJECT = / \((?<=\b[0-9a-f]{7,64} \()(?![#!])(?:[^()]|\([^()]{0,40}\)){1,200}\)/g;
const SENTENCE_END = /[.;] |。|\n(?:\n|$|(?=[ \t]{0,8}[-*] |[A-Z[]|https?:\S{1,120}(?:CVE|GHSA)-))/;
const MAX_SENTENCE = 600;

/**
 * The sentences of a body that hold `keyword`, each on one line, without what they quote from others.
 * They are cut to a fixed length, which keeps every rule linear in the size of the message.
 */
export function sentencesWith(keyword: RegExp, body: string): string[] {
  return body
    .split('\n\n')
    .filter((paragraph) => keyword.test(paragraph))
    .flatMap((paragraph) => paragraph.replace(QUOTED_LINE, '').replace(CITED_SUBJECT, '').split(SENTENCE_END))
    .filter((sentence) => keyword.test(sentence))
    .map((sentence) => sentence.slice(0, MAX_SENTENCE).replace(/\s+/g, ' ').trim());
}
