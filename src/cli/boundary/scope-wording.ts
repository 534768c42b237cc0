import type { ScopeReport } from '../../boundary/scope/check.js';
import type { Finding, Reason, Unchecked } from '../../boundary/scope/judge.js';
import { counted } from '../../model/text.js';
import { listed } from './lines.js';

const FINDING_WORDS: Record<Reason, (finding: Finding) => string> = {
  modified: ({ path }) => `changed outside the scope: ${path}`,
  added: ({ path }) => `added outside the scope: ${path}`,
  deleted: ({ path }) => `deleted outside the scope: ${path}`,
  'mode-changed': ({ path }) => `mode changed outside the scope: ${path}`,
  moved: ({ path, to }) => `moved from outside the scope: ${path} -> ${to}`,
  staged: ({ path }) => `staged outside the scope: ${path}`,
  protected: ({ path, detail }) => `protected file ${detail}: ${path}`,
  'link-out': ({ path, to }) => `symlink newly leads out of the scope: ${path} -> ${to}`,
  'index-flag': ({ path }) => `hidden from git by assume-unchanged or skip-worktree: ${path}`,
  'git-changed': ({ path, detail }) => `git's own file ${detail}: ${path}`,
  'head-moved': ({ detail }) => `HEAD moved ${detail}`,
  'test-failed': ({ detail }) => `the test failed: it ${detail}`,
};

const UNCHECKED_WORDS: Record<Unchecked['reason'], string> = {
  'nested-repository': 'a repository of its own; its files are compared, its HEAD and index are not',
  unreadable: 'unreadable; only its mode, size and change time are compared',
  'link-target': 'a symlink out of the repository; what it leads to is not compared',
};

const TEST_WORDS: Record<ScopeReport['test'], string[]> = {
  none: [],
  skipped: ['The test command was not run.'],
  passed: ['The test command passed.'],
  failed: [],
};

function describeFinding(finding: Finding): string {
  return `${finding.byTest ? 'by the test, ' : ''}${FINDING_WORDS[finding.reason](finding)}`;
}

export function uncheckedLines(unchecked: readonly Unchecked[]): string[] {
  if (unchecked.length === 0) return [];
  return ['Unchecked:', ...listed(unchecked, ({ path, reason }) => `${path}: ${UNCHECKED_WORDS[reason]}`)];
}

export function gapLines(gaps: readonly string[]): string[] {
  return gaps.length > 0
    ? [
        "Codex's sandbox is wider than the scope. Only `scope check` enforces that none of this is done:",
        ...listed(gaps, String),
      ]
    : [];
}

export function reportLines({ root, findings, changes, unchecked, test }: ScopeReport): string[] {
  const verdict =
    findings.length > 0
      ? [`Rejected: ${counted(findings.length, 'finding')} in ${root}.`, ...listed(findings, describeFinding)]
      : [`Within scope: ${counted(changes.length, 'path')} changed in ${root}.`];
  return [...verdict, ...TEST_WORDS[test], ...uncheckedLines(unchecked)];
}
