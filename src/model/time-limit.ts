// A regular expression that backtracks can run for years, and only a script with a timeout can be stopped.
import { createRequire } from 'node:module';
import type * as Vm from 'node:vm';
import { systemCode } from './errors.js';

/** Sound patterns need milliseconds, so a busy machine does not reach this. */
export const TIME_LIMIT_SECONDS = 3;

/**
 * A function that runs work, and throws `tooSlow()` when the limit is used up. Each piece of work earns `allowanceMs`
 * back, so many quick pieces never use it up, and many slow ones do.
 */
export function timeLimiter(allowanceMs: number, tooSlow: () => Error): <T>(work: () => T) => T {
  const vm: typeof Vm = createRequire(import.meta.url)('node:vm');
  const [script, context] = [new vm.Script('work()'), vm.createContext()];
  const limit = TIME_LIMIT_SECONDS * 1000;
  let left = limit;
  return (work) => {
    context.work = () => {
      const start = performance.now();
      const result = work();
      left = Math.min(limit, left + allowanceMs - (performance.now() - start));
      return result;
    };
    try {
      if (left > 0) return script.runInContext(context, { timeout: limit });
    } catch (error) {
      if (systemCode(error) !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    }
    throw tooSlow();
  };
}
