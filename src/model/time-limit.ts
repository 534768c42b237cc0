// A regular expression that backtracks can run for years, and only a script with a timeout can be stopped.
import { createRequire } from 'node:module';
import type * as Vm from 'node:vm';
import { systemCode } from './errors.js';

/** Of processor time, so that a busy machine does not reach it. Sound patterns need milliseconds. */
export const TIME_LIMIT_SECONDS = 2;

function processorMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/**
 * A function that runs work, and throws `tooSlow()` when the limit is used up. Each piece of work earns `allowanceMs`
 * back, so many quick pieces never use it up, and many slow ones do. Work may be stopped and started again.
 */
export function timeLimiter(allowanceMs: number, tooSlow: () => Error): <T>(work: () => T) => T {
  const vm: typeof Vm = createRequire(import.meta.url)('node:vm');
  const [script, context] = [new vm.Script('work()'), vm.createContext()];
  const limit = TIME_LIMIT_SECONDS * 1000;
  let left = limit;
  return (work) => {
    context.work = work;
    left = Math.min(limit, left + allowanceMs);
    while (left > 0) {
      const start = processorMs();
      try {
        return script.runInContext(context, { timeout: limit + 200 });
      } catch (error) {
        if (systemCode(error) !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
      } finally {
        left -= processorMs() - start;
      }
    }
    throw tooSlow();
  };
}
