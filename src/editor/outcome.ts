// One check of a work tree, with what an editor needs to show it.
import { type CheckResult, type CheckRun, runCheck } from '../check/check.js';
import { Lookup } from '../facts/lookup.js';
import { decodeText } from '../files/decode.js';
import { existsIn } from '../files/disk.js';
import { type Finding, interrupts, isPlace } from '../gate/findings.js';
import type { WorkTree } from '../git/locate.js';
import { entryAt, readEntry, readInWorkTree } from '../git/work-tree.js';
import { MinerError, messageOf } from '../model/errors.js';
import { SETTINGS_PATH } from '../model/path.js';
import { remembered } from '../model/remembered.js';
import { plainText } from '../model/text.js';

const MAX_FILE_BYTES = 16_000_000;
const MAX_PROBLEM = 1000;

/** A line, counted from 1, and the columns that its text covers. */
export interface Spot {
  path: string;
  line: number;
  start: number;
  end: number;
}

export interface Shown {
  finding: Finding;
  /** The edited line; or where the changed file is deleted, the partner's. */
  spot: Spot;
  /** Where in the partner to look. */
  partner?: Spot;
}

export interface Checked {
  result: CheckResult;
  lookup: Lookup;
  shown: Shown[];
}

export interface Failed {
  problem: string;
  /** Whether the repository has neither an artifact nor settings. */
  isUnadopted: boolean;
}

export type Outcome = Checked | Failed;

export function standing({ shown }: Checked): Shown[] {
  return shown.filter(({ finding }) => interrupts(finding.action));
}

function spotFinder(read: (path: string) => Buffer | string | undefined): (path: string, line?: number) => Spot {
  const linesOf = remembered((path: string): string[] => {
    try {
      const content = read(path);
      return Buffer.isBuffer(content) ? decodeText(content).split(/\r?\n/) : [];
    } catch {
      // A submodule, or a file that is too large or private, is marked at its start.
      return [];
    }
  });
  return (path, line = 1) => {
    const text = linesOf(path)[line - 1] ?? '';
    return { path, line, start: Math.max(0, text.search(/\S/)), end: text.length };
  };
}

function located({ root }: WorkTree, { result, gate, newNameOf }: CheckRun): Shown[] {
  const spotAt = spotFinder((path) => readEntry(root, path, MAX_FILE_BYTES));
  const partnerSpotAt = spotFinder((path) => readInWorkTree(root, path, MAX_FILE_BYTES, 'BAD_FILE', gate.place));
  return result.findings.map((finding) => {
    const path = newNameOf(finding.path);
    const place = finding.reasons.filter(isPlace).find((reason) => reason.path === finding.partner);
    const partner = finding.partner?.endsWith('/') === false ? partnerSpotAt(finding.partner, place?.line) : undefined;
    return { finding, partner, spot: partner && !entryAt(root, path) ? partner : spotAt(path, finding.line) };
  });
}

export async function checkWorkTree(tree: WorkTree): Promise<Outcome> {
  try {
    const checked = await runCheck({ repo: tree.root, findingsOnly: true });
    return { result: checked.result, lookup: new Lookup(checked.gate.workspace), shown: located(tree, checked) };
  } catch (error) {
    const isMissing = error instanceof MinerError && error.code === 'ARTIFACT_MISSING';
    return {
      problem: `Nothing was checked. ${plainText(messageOf(error), MAX_PROBLEM)}`,
      isUnadopted: isMissing && !existsIn(tree.root, SETTINGS_PATH),
    };
  }
}
