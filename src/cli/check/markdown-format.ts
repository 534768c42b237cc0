// The comment on a pull request: what may be forgotten and why, the tests to look at, and how to waive.
import type { Gate } from '../../check/open.js';
import { trailerFor } from '../../check/waivers/trailers.js';
import { code, evidenceMarkdown, fileLink, type Links, reasonsMarkdown, sentence } from '../../editor/markdown.js';
import { originPage, urlPath } from '../../editor/web-links.js';
import { Lookup } from '../../facts/lookup.js';
import { isRepeated } from '../../facts/recorded.js';
import { existsIn } from '../../files/disk.js';
import { PACKAGE_NAME } from '../../files/package.js';
import { type Finding, interrupts } from '../../gate/findings.js';
import { describeFix, describePartners } from '../../gate/wording.js';
import { isInManual } from '../../model/evidence.js';
import { SETTINGS_PATH } from '../../model/path.js';
import { counted, plainText } from '../../model/text.js';
import { webPageOf } from '../../model/web-page.js';
import { roleOf } from '../../signals/roles.js';
import type { Places } from './places.js';
import type { View } from './view.js';

/** GitHub refuses a comment of over 65,536 characters. The findings get this many, and each other part a share. */
const MAX_FINDINGS_LENGTH = 36_000;
const MAX_PART_LENGTH = 5000;
const MAX_CAUSES = 3;
const MAX_TESTS = 5;
const LABELS = { deny: 'Denied', warn: 'Warning', annotate: 'Note' };

interface Page {
  view: View;
  places: Places;
  links: Links;
}

function pageInCi(): string | undefined {
  const { GITHUB_SERVER_URL, GITHUB_REPOSITORY, CI_PROJECT_URL } = process.env;
  const address = GITHUB_SERVER_URL && GITHUB_REPOSITORY ? `${GITHUB_SERVER_URL}/${GITHUB_REPOSITORY}` : CI_PROJECT_URL;
  return address && webPageOf(address);
}

/** The lines of an uncommitted change are on no page, so only its commits get links. */
async function linksFor({ tree }: Gate, { tip }: Places): Promise<Links> {
  const page = pageInCi() || (await originPage(tree));
  return {
    file: (path, line) => page && tip && `${page}/blob/${tip}/${urlPath(path)}${line === undefined ? '' : `#L${line}`}`,
    commit: (id) => page && `${page}/commit/${id}`,
  };
}

function fitting(blocks: readonly string[], room: number): string[] {
  let left = room;
  const count = blocks.findIndex((block) => {
    left -= block.length + 2;
    return left < 0;
  });
  if (count < 0) return [...blocks];
  return [...blocks.slice(0, count), `\n${counted(blocks.length - count, 'more', 'more')} did not fit here.`];
}

function part(title: string, items: readonly string[]): string[] {
  const lines = items.map((item) => `- ${item}`);
  return lines.length > 0 ? [`#### ${title}`, fitting(lines, MAX_PART_LENGTH).join('\n')] : [];
}

function changedLine({ places, links }: Page, finding: Finding): string {
  const { path, line } = places.of(finding);
  return line === undefined ? code(path) : fileLink(links, path, line);
}

function fragilityLines({ links }: Page, finding: Finding): string[] {
  const evidence = finding.reasons.flatMap((reason) => (reason.kind === 'fragility' ? reason.evidence : []));
  return [
    `- ${code(finding.path)} is fragile: ${reasonsMarkdown(finding, links)}.`,
    ...evidence.slice(0, MAX_CAUSES).map((record) => `  - ${evidenceMarkdown(record, links)}`),
  ];
}

/** One block for each forgotten file, however many changed files call for it. */
function forgottenBlock(page: Page, demands: readonly Finding[]): string {
  const { view, links } = page;
  const causes = demands.slice(0, MAX_CAUSES).flatMap((demand) => {
    const fragile = view.report.findings.find((one) => one.path === demand.path && one.partner === null);
    return [
      `- Because of ${changedLine(page, demand)}: ${reasonsMarkdown(demand, links)}.`,
      ...(demand.fix ? [`- ${describeFix(demand.fix, code)}`] : []),
      ...(fragile && demand.action === 'deny' ? fragilityLines(page, fragile) : []),
    ];
  });
  const more = demands.length > MAX_CAUSES ? [`- And ${counted(demands.length - MAX_CAUSES, 'more change')}.`] : [];
  const title = `**${LABELS[demands[0].action]}: ${describePartners(demands[0], (path) => (path.endsWith('/') ? code(path) : fileLink(links, path)))} may have been forgotten.**`;
  return [title, '', ...causes, ...more].join('\n');
}

function testItems({ view: { report }, links }: Page, { workspace, tree }: Gate): string[] {
  const lookup = new Lookup(workspace);
  const named = [
    ...report.findings.flatMap(({ partner }) => partner ?? []),
    ...report.assessments.map(({ path }) => path),
  ];
  const seen = new Set(named);
  return named
    .flatMap((path) => lookup.partners(path).map((test) => ({ path, test })))
    .filter(({ test }) => roleOf(test.path) === 'test' && (isInManual(test) || isRepeated(test)))
    .sort((a, b) => b.test.strength - a.test.strength)
    .filter(({ test }) => !seen.has(test.path) && seen.add(test.path) && existsIn(tree.root, test.path))
    .slice(0, MAX_TESTS)
    .map(({ path, test: { path: test, count } }) => {
      const often = count === undefined ? '' : ` in ${counted(count, 'commit')}`;
      return `${fileLink(links, test)}, with ${code(path)}${often}`;
    });
}

function howToWaive(standing: readonly Finding[]): string[] {
  const paths = [...new Set(standing.map(({ path, partner }) => partner ?? path))].slice(0, MAX_TESTS);
  const rules = [...new Set(standing.map((finding) => code(finding.code)))];
  const trailers = paths.map((path) => plainText(trailerFor({ path, reason: '<why>' }), MAX_PART_LENGTH / MAX_TESTS));
  return [
    '<details><summary>How to waive</summary>',
    'If a file needs no change, end the message of any commit here, even an empty one, with a line that says why:',
    ['```text', ...trailers, '```'].join('\n'),
    `If two files no longer belong together, add the pair to \`silence\` in ${code(SETTINGS_PATH)} on the base branch.`,
    `To quiet a whole rule, set it to \`"off"\` under \`rules\` there: ${rules.join(', ')}.`,
    '</details>',
  ];
}

/** `quietTitle` heads a page on which no finding stands. */
export async function markdownPage(view: View, places: Places, gate: Gate, quietTitle = 'no finding'): Promise<string> {
  const links = await linksFor(gate, places);
  const page = { view, places, links };
  const { findings, warnings } = view.report;
  const standing = findings.filter(({ action }) => interrupts(action));
  const partners = [...new Set(standing.flatMap(({ partner }) => partner ?? []))];
  const onlyFragile = standing.filter(({ path }) => standing.every((one) => one.path !== path || one.partner === null));
  const blocks = [
    ...partners.map((partner) =>
      forgottenBlock(
        page,
        standing.filter((one) => one.partner === partner),
      ),
    ),
    ...onlyFragile.map((finding) =>
      [`**Warning: ${changedLine(page, finding)} is in a fragile file.**`, '', ...fragilityLines(page, finding)].join(
        '\n',
      ),
    ),
  ];
  const waived = findings.flatMap(({ path, partner, waived }) =>
    waived && partner !== null
      ? `${code(partner)}, left out of the change to ${code(path)}: ${code(waived.reason)}`
      : [],
  );
  const related = (view.related ?? []).map((one) => `${fileLink(links, one.path)}: ${reasonsMarkdown(one, links)}`);
  const title =
    partners.length > 0
      ? `${counted(partners.length, 'file')} may have been forgotten`
      : (standing.length > 0 && `${counted(standing.length, 'fragile file')} changed`) || quietTitle;
  const paragraphs = [
    `### ${PACKAGE_NAME}: ${title}`,
    ...fitting(blocks, MAX_FINDINGS_LENGTH),
    ...part('Tests that usually change with these files', testItems(page, gate)),
    ...part('Worth a look', related),
    ...part('Waived', waived),
    ...part('Limits of this check', warnings.map(sentence)),
    ...(standing.length > 0 ? howToWaive(standing) : []),
    `<sub>${[view.verdict, ...view.limits].map(sentence).join(' ')}</sub>`,
  ];
  return `${paragraphs.join('\n\n')}\n`;
}
