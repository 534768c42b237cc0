import { type SyncOptions, syncBlocks, type TargetReport } from '../../boundary/sync/sync.js';
import { locateWorkTree } from '../../git/locate.js';
import { loadSettings } from '../../workspace/checked-out.js';
import { EXIT, type ExitCode, print, printJson } from '../output.js';

function describe({ status, block, target, detail }: TargetReport): string {
  return `${status.padEnd(9)} ${block} in ${target}${detail ? `: ${detail}` : ''}`;
}

export async function run({ json, ...options }: SyncOptions & { json?: boolean }): Promise<ExitCode> {
  const { root } = locateWorkTree('.');
  const targets = await syncBlocks((await loadSettings(root)).sync, root, options);
  if (json) printJson({ targets });
  else print(...targets.map(describe));
  const agree = targets.every(({ status }) => status === 'current' || status === 'updated');
  return agree ? EXIT.nothingToReport : EXIT.finding;
}
