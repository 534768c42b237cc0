// Times `plan` and the hook on a prompt: node bench/plan-time.mjs <repository>...
// Works in a throwaway clone with an artifact. The tasks are its latest subject, and its latest long message.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { CLI, hardware, median, timeProcess } from './measure.mjs';

const RUNS = 9;

function measure(source, cwd) {
  const git = (...args) => execFileSync('git', args, { cwd, encoding: 'utf8', maxBuffer: 1 << 28 });
  const run = (args, input) => timeProcess(process.execPath, [CLI, ...args], { cwd, input, memory: true });
  const megabytes = (runs) => Math.round(Math.max(...runs.map(({ peakBytes }) => peakBytes)) / 1e6);
  git('clone', '--quiet', '--shared', '--no-checkout', source, '.');
  run(['generate', '--no-cache']);
  const messages = git('log', '-3000', '--no-merges', '--format=%B%x00').split('\0');
  const subject = messages[0].split('\n')[0];
  const long = (messages.find((message) => message.length > 1500) ?? messages.slice(0, 20).join('')).slice(0, 5000);
  const first = run(['plan', '--prepare']);
  console.log(`${basename(source)}: building the cache ${first.seconds.toFixed(1)} s, ${megabytes([first])} MB`);

  const prompt = (text, at) =>
    JSON.stringify({ hook_event_name: 'UserPromptSubmit', session_id: `s${at}`, cwd, prompt: text });
  const cases = {
    'a sentence': () => run(['plan', subject]),
    [`${long.length} characters`]: () => run(['plan'], long),
    'the hook, on a sentence': (at) => run(['hook', 'claude'], prompt(subject, at)),
    'the hook, on "thanks"': (at) => run(['hook', 'claude'], prompt('thanks', at)),
  };
  for (const [name, once] of Object.entries(cases)) {
    const pairs = Array.from({ length: RUNS }, (_, at) => [timeProcess(process.execPath, ['-e', '']), once(at)]);
    const [node, warm] = [0, 1].map((side) => median(pairs.map((pair) => pair[side].seconds)));
    const peak = megabytes(pairs.map(([, one]) => one));
    console.log(`  ${name}: ${warm.toFixed(2)} s, ${(warm / node).toFixed(1)} times bare Node, ${peak} MB`);
  }
}

console.log(hardware());
for (const repository of process.argv.slice(2)) {
  const folder = mkdtempSync(join(tmpdir(), 'plan-bench-'));
  try {
    measure(resolve(repository), folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
