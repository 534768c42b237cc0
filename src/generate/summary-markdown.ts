// The body of a pull request that updates the artifact.
import { Lookup } from '../facts/lookup.js';
import { compareText, counted, plainText } from '../model/text.js';
import { isMined } from '../workspace/format.js';
import type { MinedWorkspace, StoredRule } from '../workspace/mined-model.js';
import { sharedCommitsOf } from '../workspace/pairs.js';
import type { Pair, Workspace } from '../workspace/types.js';

// Together these keep the body well under GitHub's limit of 65,536 characters.
const MAX_ITEMS = 15;
const MAX_QUOTED = 200;

/** Text from the repository as a code span, where no markup, mention, reference or link comes alive. */
function code(text: string): string {
  // A backtick is spelt out, as control characters are, so that nothing can close the span.
  return `\`${plainText(text.replaceAll('`', '\\u{60}'), MAX_QUOTED) || ' '}\``;
}

function section<Item>(title: string, items: readonly Item[], describe: (item: Item) => string): string[] {
  if (items.length === 0) return [];
  const lines = items.slice(0, MAX_ITEMS).map((item) => `- ${describe(item)}`);
  if (items.length > MAX_ITEMS) lines.push(`- and ${counted(items.length - MAX_ITEMS, 'more', 'more')}`);
  return [`### ${title} (${items.length})`, lines.join('\n')];
}

function missingFrom<Item>(others: readonly Item[], items: readonly Item[], keyOf: (item: Item) => string): Item[] {
  const known = new Set(others.map(keyOf));
  return items.filter((item) => !known.has(keyOf(item)));
}

type FragileFile = ReturnType<Lookup['fragileFiles']>[number];

function fragileFilesOf(workspace: Workspace | undefined): FragileFile[] {
  return workspace ? new Lookup(workspace).fragileFiles() : [];
}

function describeFragile({ path, source, reason, evidence }: FragileFile): string {
  const claim = evidence.length > 0 ? `; ${code(evidence[0].claim)}` : '';
  return `${code(path)}: ${source === 'mined' ? reason : code(reason)}${claim}`;
}

/** Pairs of source files come before tooling pairs, and the most frequent first. */
function pairsOf(workspace: Workspace | undefined): Pair[] {
  return (workspace?.generated.coChange ?? []).toSorted(
    (a, b) => Number(a.generated === true) - Number(b.generated === true) || sharedCommitsOf(b) - sharedCommitsOf(a),
  );
}

function describePair(pair: Pair): string {
  const shared = counted(sharedCommitsOf(pair), 'shared commit');
  return `${pair.files.map(code).join(' and ')}: ${shared}${pair.generated ? ' (tooling)' : ''}`;
}

function gateChanges(previous: Workspace | undefined, next: MinedWorkspace): string[] {
  if (!previous || !isMined(previous)) return [];
  const [was, is] = [previous, next].map(({ generated: { history } }) => ({
    fragile: 'annotate',
    ...history.gate,
    ...history.policy,
  }));
  const moved = (what: string, from: unknown, to: unknown): string[] =>
    from === to ? [] : [`${what}: ${code(String(to))}, where it was ${code(String(from))}`];
  return [
    ...moved('Warns from a strength of', was.warn, is.warn),
    ...moved('Denies from a strength of', was.deny, is.deny),
    ...moved('Action for a fragile file', was.fragile, is.fragile),
  ];
}

function rulesOf(workspace: Workspace | undefined): StoredRule[] {
  return workspace && isMined(workspace) ? (workspace.generated.newFileRules ?? []) : [];
}

function describeRule({ glob, partner, count, of }: StoredRule): string {
  return `a new ${code(glob)} calls for ${code(partner)}: ${count} of ${counted(of, 'change')}`;
}

/** What changed between two artifacts, in Markdown of bounded length. */
export function markdownSummary(previous: Workspace | undefined, next: MinedWorkspace): string {
  const { history, warnings } = next.generated;
  const [wasFragile, isFragile] = [previous, next].map(fragileFilesOf);
  const [oldPairs, newPairs] = [previous, next].map(pairsOf);
  const pathOf = ({ path }: FragileFile): string => path;
  const filesOf = ({ files }: Pair): string => files.toSorted(compareText).join('\0');
  const [oldRules, newRules] = [previous, next].map(rulesOf);
  const ruleOf = ({ glob, partner }: StoredRule): string => `${glob}\0${partner}`;
  const changes = [
    ...section('Thresholds and policy moved', gateChanges(previous, next), String),
    ...section('Rules for new files gained', missingFrom(oldRules, newRules, ruleOf), describeRule),
    ...section('Rules for new files lost', missingFrom(newRules, oldRules, ruleOf), describeRule),
    ...section('Newly fragile files', missingFrom(wasFragile, isFragile, pathOf), describeFragile),
    ...section('No longer listed as fragile', missingFrom(isFragile, wasFragile, pathOf), ({ path }) => code(path)),
    ...section('Pairs gained', missingFrom(oldPairs, newPairs, filesOf), describePair),
    ...section('Pairs lost', missingFrom(newPairs, oldPairs, filesOf), describePair),
  ];
  const tip = history.commit ? `, up to ${code(history.commit.slice(0, 12))}` : '';
  const first = previous ? '' : ' There is no earlier artifact to compare with.';
  const paragraphs = [
    '## Mined history',
    `Mined from ${counted(history.commits.total, 'commit')}${tip}.${first}`,
    ...(changes.length > 0
      ? changes
      : ['The thresholds, the rules and the lists of fragile files and of pairs have not changed.']),
    ...section('Warnings', warnings, code),
  ];
  return `${paragraphs.join('\n\n')}\n`;
}
