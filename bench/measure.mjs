import { execFileSync, spawnSync } from 'node:child_process';
import { availableParallelism, cpus, totalmem } from 'node:os';
import { fileURLToPath } from 'node:url';

// These slow every start of Node alike, which would flatter a ratio.
for (const name of Object.keys(process.env)) if (name.startsWith('NODE_')) delete process.env[name];

export const CLI = fileURLToPath(new URL('../dist/cli.js', import.meta.url));
export const PEAK_MEMORY = fileURLToPath(new URL('peak-memory.cjs', import.meta.url));

/**
 * Runs a process to its end and returns `{ seconds, peakBytes, status, stdout }`, with wall time from start to exit.
 * Options: `cwd`, `env` (added to ours), `input`, `statuses` (the exit codes expected; any other throws, so that a
 * failure is never timed as a success), `discard` (send stdout nowhere) and `memory` (for Node: measure `peakBytes`,
 * which leaves out its child processes).
 */
export function timeProcess(command, args, { cwd, env, input, statuses = [0], discard = false, memory = false } = {}) {
  const stdio = [
    input === undefined ? 'ignore' : 'pipe',
    discard ? 'ignore' : 'pipe',
    'pipe',
    memory ? 'pipe' : 'ignore',
  ];
  const options = { cwd, env: { ...process.env, ...env }, input, stdio, encoding: 'utf8', maxBuffer: 1 << 28 };
  const start = performance.now();
  const result = spawnSync(command, memory ? ['--require', PEAK_MEMORY, ...args] : args, options);
  const seconds = (performance.now() - start) / 1000;
  if (!statuses.includes(result.status)) {
    const cause = result.error?.message ?? `ended with ${result.signal ?? result.status}: ${result.stderr.trim()}`;
    throw new Error(`${[command, ...args].join(' ')} ${cause}`);
  }
  const peakBytes = memory ? Number(result.output[3]) : undefined;
  return { seconds, peakBytes, status: result.status, stdout: result.stdout };
}

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** One line that says what the figures were measured on. */
export function hardware() {
  return [
    `${cpus()[0]?.model.trim() ?? process.arch}, ${availableParallelism()} cores`,
    `${Math.round(totalmem() / 2 ** 30)} GB`,
    `${process.platform} ${process.arch}`,
    `Node ${process.versions.node}`,
    execFileSync('git', ['--version'], { encoding: 'utf8' }).trim().replace(' version', ''),
  ].join(', ');
}
