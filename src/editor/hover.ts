// What history knows of a file. It shows on a line with a finding, and on the first, so as to crowd no other hover.

import { pairReason } from '../facts/recorded.js';
import { PACKAGE_NAME } from '../files/package.js';
import type { UriOf } from './diagnostics.js';
import { code, evidenceMarkdown, fileLink, type Links, reasonsMarkdown } from './markdown.js';
import type { Checked } from './outcome.js';

const MAX_LISTED = 5;

function list(title: string, items: readonly string[]): string[] {
  return items.length > 0 ? [title, items.map((item) => `- ${item}`).join('\n')] : [];
}

/** `line` counts from 1. `page` is the repository's page on the web, if it has one. */
export function hoverMarkdown(
  { lookup, shown, result }: Checked,
  path: string,
  line: number,
  uriOf: UriOf,
  page: string | undefined,
): string | undefined {
  const here = shown.filter(({ spot }) => spot.path === path && spot.line === line).map(({ finding }) => finding);
  if (here.length === 0 && line !== 1) return undefined;
  const links: Links = {
    file: (name, at) => uriOf(name) + (at === undefined ? '' : `#L${at}`),
    commit: (id) => page && `${page}/commit/${id}`,
  };
  const demands = here.flatMap((finding) => {
    const { partner, waived } = finding;
    const setAside = waived ? ` Waived: ${code(waived.reason)}` : '';
    return partner === null ? [] : `${fileLink(links, partner)}: ${reasonsMarkdown(finding, links)}.${setAside}`;
  });
  const changed = new Set(result.assessments.map((assessment) => assessment.path));
  const partners = lookup
    .partners(path)
    .filter((partner) => !here.some((finding) => finding.partner === partner.path))
    .slice(0, MAX_LISTED)
    .map((partner) => {
      const why = reasonsMarkdown({ reasons: [pairReason(path, partner, lookup)] }, links);
      return `${fileLink(links, partner.path)}${changed.has(partner.path) ? ' (in this change)' : ''}: ${why}.`;
    });
  const fragility = lookup.fragility(path);
  const fragile = (fragility ? [fragility] : []).flatMap(({ source, tier, reason: text, evidence }) => [
    `**Fragile** (${tier}): ${reasonsMarkdown({ reasons: [{ kind: 'fragility', path, source, text, evidence }] }, links)}.`,
    ...evidence.slice(0, MAX_LISTED).map((record) => `- ${evidenceMarkdown(record, links)}`),
  ]);
  const paragraphs = [...list('**May be forgotten**', demands), ...fragile, ...list('**Changes with**', partners)];
  return paragraphs.length > 0 ? [...paragraphs, `*${PACKAGE_NAME}*`].join('\n\n') : undefined;
}
