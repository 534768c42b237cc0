// One check of a work tree, with what an editor needs to show it.
import { join } from 'node:path';
import { type CheckResult, type CheckRun, runCheck } from '../check/check.js';
import { decodeText } from '../files/decode.js';
import { existsIn } from '../files/disk.js';
import { readBounded } from '../files/read.js';
import { type Finding, interrupts } from '../gate/findings.js';
import { Lookup } from '../gate/lookup.js';
import { isPlace } from '../gate/reasons.js';
import type { WorkTree } from '../git/locate.js';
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

function spotFinder(root: string): (path: string, line?: number) => Spot {
  const linesOf = remembered((path: string): string[] => {
    try {
      return decodeText(readBounded(join(root, path), MAX_FILE_BYTES, 'BAD_FILE') ?? Buffer.alloc(0)).split(/\r?\n/);
    } catch {
      // A submodule, or a file too large to read, is marked at its start.
      return [];
    }
  });
  return (path, line = 1) => {
    const text = linesOf(path)[line - 1] ?? '';
    return { path, line, start: Math.max(0, text.search(/\S/)), end: text.length };
  };
}

function located({ root }: WorkTree, { result, newNameOf }: CheckRun): Shown[] {
  const spotAt = spotFinder(root);
  return result.findings.map((finding) => {
    const path = newNameOf(finding.path);
    const place = finding.reasons.filter(isPlace).find((reason) => reason.path === finding.partner);
    const partner = finding.partner === null ? undefined : spotAt(finding.partner, place?.line);
    return { finding, partner, spot: partner && !existsIn(root, path) ? partner : spotAt(path, finding.line) };
  });
}

export async function checkWorkTree(tree: WorkTree): Promise<Outcome> {
  try {
    const checked = await runCheck({ repo: tree.root });
    return { result: checked.result, lookup: new Lookup(checked.gate.workspace), shown: located(tree, checked) };
  } catch (error) {
    const isMissing = error instanceof MinerError && error.code === 'ARTIFACT_MISSING';
    return {
      problem: `Nothing was checked. ${plainText(messageOf(error), MAX_PROBLEM)}`,
      isUnadopted: isMissing && !existsIn(tree.root, SETTINGS_PATH),
    };
  }
}
