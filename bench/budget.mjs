// How much of the gate the default size budget keeps: node bench/budget.mjs <repository>...
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { assessChange, generate } from '../dist/index.mjs';

const UNLIMITED = 50_000_000;

/** A change of the file alone, reduced to what interrupts. */
function alarmsOf(workspace, path) {
  const { findings } = assessChange(workspace, [path]);
  const alarms = findings.filter(({ action, code }) => code !== 'new-file-rule' && ['warn', 'deny'].includes(action));
  return alarms.map(({ action, partner }) => `${action} ${partner}`).join();
}

async function compare(repository, clone) {
  execFileSync('git', ['clone', '--quiet', '--shared', '--no-checkout', resolve(repository), clone]);
  const { workspace, file } = await generate({ repo: clone });
  mkdirSync(join(clone, '.agents'), { recursive: true });
  writeFileSync(join(clone, '.agents/workspace-miner.json'), JSON.stringify({ maxBytes: UNLIMITED }));
  const { workspace: whole } = await generate({ repo: clone, write: false });
  const alarming = Object.keys(whole.generated.fileIndex).filter((path) => alarmsOf(whole, path) !== '');
  const same = alarming.filter((path) => alarmsOf(workspace, path) === alarmsOf(whole, path));
  return [basename(resolve(repository)), statSync(file).size, `${same.length} of ${alarming.length}`];
}

console.log('| Repository | Bytes | Files with the same alarms |\n|---|--:|--:|');
for (const repository of process.argv.slice(2)) {
  const clone = mkdtempSync(join(tmpdir(), 'miner-budget-'));
  try {
    console.log(`| ${(await compare(repository, clone)).join(' | ')} |`);
  } finally {
    rmSync(clone, { recursive: true, force: true });
  }
}
