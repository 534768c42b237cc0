// Times the pre-edit hook beside `node -e ""`: node bench/hook.mjs --repo <path with an artifact> [--runs 41]
// Works in a throwaway clone. Exits 1 if a direct call of the hook takes over 1.7 times as long as the baseline.
import { execFileSync } from 'node:child_process';
import {
  chmodSync,
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { assessChange } from '../dist/gate.mjs';
import { CLI, hardware, median, timeProcess } from './measure.mjs';

const ARTIFACT = '.agents/workspace.json';
const SETTINGS = '.agents/workspace-miner.json';
const TARGET = 1.7;

const { values } = parseArgs({ options: { repo: { type: 'string' }, runs: { type: 'string', default: '41' } } });
if (!values.repo || !existsSync(join(values.repo, ARTIFACT)) || !(Number(values.runs) >= 1)) {
  console.error(`Usage: node bench/hook.mjs --repo <repository with ${ARTIFACT}> [--runs <count>]`);
  process.exit(2);
}

delete process.env.CLAUDE_PROJECT_DIR;
process.env.PATH = dirname(process.execPath) + delimiter + process.env.PATH;

async function prepare(root) {
  execFileSync('git', ['clone', '--quiet', '--shared', resolve(values.repo), root]);
  cpSync(join(values.repo, ARTIFACT), join(root, ARTIFACT));
  mkdirSync(join(root, 'node_modules/.bin'), { recursive: true });
  chmodSync(CLI, 0o755);
  symlinkSync(CLI, join(root, 'node_modules/.bin/workspace-miner'));
  for (const file of [SETTINGS, '.codex']) rmSync(join(root, file), { force: true, recursive: true });
  timeProcess(process.execPath, [CLI, 'install', 'codex'], { cwd: root });
  // Until its index is a second newer than they are, git reads every file of a fresh clone for each status.
  await sleep(1100);
  execFileSync('git', ['status'], { cwd: root });
}

/** The files whose patch alone raises nothing, and raises a warning. */
function subjectsIn(root) {
  const workspace = JSON.parse(readFileSync(join(root, ARTIFACT), 'utf8'));
  const paths = Object.keys(workspace.generated.fileIndex);
  const first = (isWanted) => paths.find((path) => isWanted(assessChange(workspace, [path]).assessments[0]));
  return {
    harmless: first(({ action }) => action === 'none') ?? 'a-new-file',
    warned: first(({ action, omissions }) => action === 'warn' && omissions.length > 0),
  };
}

function casesIn(root) {
  const { harmless, warned } = subjectsIn(root);
  const installed = JSON.parse(readFileSync(join(root, '.codex/hooks.json'), 'utf8')).hooks.PreToolUse[0].hooks[0];
  const direct = [process.execPath, [CLI, 'hook', 'codex']];
  const edit = (command, path, session) => () => {
    const input = JSON.stringify({
      hook_event_name: 'PreToolUse',
      session_id: session,
      cwd: root,
      tool_name: 'apply_patch',
      tool_input: { command: `*** Begin Patch\n*** Update File: ${path}\n@@\n+a line\n*** End Patch\n` },
    });
    const { seconds, stdout } = timeProcess(...command, { cwd: root, input });
    if (/no determination|"deny"/.test(stdout)) throw new Error(`The hook said ${stdout}`);
    return seconds;
  };
  // The session starts as a real one does, outside the timing, so that the edit has a baseline to read.
  const firstEdit = (path) => () => {
    const input = JSON.stringify({ hook_event_name: 'SessionStart', session_id: 'fresh', cwd: root, source: 'clear' });
    timeProcess(...direct, { cwd: root, input });
    return edit(direct, path, 'fresh')();
  };
  return [
    { name: 'node -e ""', time: () => timeProcess(process.execPath, ['-e', ''], { input: '' }).seconds },
    { name: 'nothing on record', bound: true, time: edit(direct, harmless, 'one') },
    { name: 'the same, as installed (two shells)', time: edit(['sh', ['-c', installed.command]], harmless, 'one') },
    warned && { name: 'advice already given', bound: true, time: edit(direct, warned, 'one') },
    warned && { name: 'first advice', bound: true, time: firstEdit(warned) },
  ].filter(Boolean);
}

/** Cases take turns, so that a busy moment slows them alike. The first round warms caches and does not count. */
function measure(cases) {
  const rounds = Array.from({ length: Number(values.runs) + 1 }, () => cases.map(({ time }) => time()));
  const medians = cases.map((_, index) => median(rounds.slice(1).map((round) => round[index])));
  return cases.map(({ name, bound }, index) => ({
    name,
    bound,
    ms: medians[index] * 1000,
    ratio: medians[index] / medians[0],
  }));
}

const root = mkdtempSync(join(tmpdir(), 'hook-bench-'));
try {
  await prepare(root);
  const cases = casesIn(root);
  console.log(
    `${hardware()}\nArtifact: ${(statSync(join(root, ARTIFACT)).size / 1e6).toFixed(2)} MB; medians of ${values.runs} runs\n`,
  );
  console.log('| Settings file | Case | ms | Ratio |\n|---|---|---|---|');
  for (const settings of ['no', 'yes']) {
    if (settings === 'yes')
      writeFileSync(join(root, SETTINGS), '{ "silence": [["a.txt", "b.txt"]], "denyBudget": 0.01 }\n');
    for (const { name, bound, ms, ratio } of measure(cases)) {
      const isOver = bound && ratio > TARGET;
      if (isOver) process.exitCode = 1;
      console.log(`| ${settings} | ${name} | ${ms.toFixed(1)} | ${ratio.toFixed(2)}${isOver ? ' (over)' : ''} |`);
    }
  }
} finally {
  rmSync(root, { recursive: true, force: true });
}
