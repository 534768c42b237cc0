// The gate's words as Markdown, for hovers and pull requests. Text from the repository stands only in code spans,
// where no markup, link, mention or reference comes alive.
import { isPlace, type Reason } from '../gate/findings.js';
import { describeReason, reasonsToShow } from '../gate/wording.js';
import type { Evidence } from '../model/evidence.js';
import { plainText } from '../model/text.js';

const MAX_SPAN = 200;
const SHORT_ID = 10;
const COMMIT_ID = /^[\da-f]{7,64}$/;
const HARMLESS_WORD = /^\(?(?!www|gh-)[a-z\d][a-z\d'%,-]*\)?[.,:;]?$/i;

/** Where things can be seen. Undefined leaves a name without a link. */
export interface Links {
  file(path: string, line?: number): string | undefined;
  commit(id: string): string | undefined;
}

export function code(text: string): string {
  // A backtick is spelt out, as control characters are, so that nothing can close the span.
  return `\`${plainText(text.replaceAll('`', '\\u{60}'), MAX_SPAN) || ' '}\``;
}

/** A sentence that may quote the repository: whatever is not a plain word becomes a code span. */
export function sentence(text: string): string {
  const pieces = plainText(text).match(/`[^`]+`[.,:;]?(?= |$)|[^ ]+/g) ?? [];
  const inert = (piece: string): string => {
    const [, body, stop] = /^(.+?)([.,:;]?)$/.exec(piece) as RegExpExecArray;
    return code(body.replace(/^`(.+)`$/, '$1')) + stop;
  };
  return pieces.map((piece) => (HARMLESS_WORD.test(piece) ? piece : inert(piece))).join(' ');
}

function linked(label: string, url: string | undefined): string {
  const target = url?.replace(/[()<>\\` ]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);
  return target === undefined ? code(label) : `[${code(label)}](${target})`;
}

export function fileLink(links: Links, path: string, line?: number): string {
  return linked(line === undefined ? path : `${path}:${line}`, links.file(path, line));
}

function commitLink(links: Links, id: string): string {
  return linked(id.slice(0, SHORT_ID), COMMIT_ID.test(id) ? links.commit(id) : undefined);
}

/** The gate words a copy of the reason in which each text is a numbered slot, and the slots are then filled. */
function reasonMarkdown(reason: Reason, links: Links): string {
  const fillings: string[] = [];
  const slot = (markdown: string): string => `\ue000${fillings.push(markdown) - 1}\ue001`;
  const line = isPlace(reason) ? reason.line : undefined;
  const fields = Object.entries(reason).map(([name, value]) => {
    if (name === 'commits' && value) return [name, value.map((id: string) => slot(commitLink(links, id)))];
    if (typeof value !== 'string' || /^(?:kind|source|among|had)$/.test(name)) return [name, value];
    if (name === 'commit') return [name, slot(commitLink(links, value))];
    if (name === 'path') return [name, slot(fileLink(links, value, line))];
    return [name, slot(reason.kind === 'fragility' ? sentence(value.slice(0, MAX_SPAN)) : code(value))];
  });
  const worded = describeReason(Object.fromEntries(fields));
  return worded.replace(/\ue000(\d+)\ue001(?::\d+)?/g, (_, index) => fillings[index]);
}

export function reasonsMarkdown(finding: { path?: string; reasons: Reason[] }, links: Links): string {
  return reasonsToShow(finding, finding.path)
    .map((reason) => reasonMarkdown(reason, links))
    .join('; ');
}

export function evidenceMarkdown({ claim, output = '' }: Evidence, links: Links): string {
  return code(claim) + (COMMIT_ID.test(output) ? ` (${commitLink(links, output)})` : '');
}
