import { systemCode } from '../model/errors.js';
import { EXIT, outputFailure, printFailure } from './output.js';

export async function start(): Promise<void> {
  // A reader such as `head` may close the pipe early. That is no failure, and must not change the exit code.
  process.stdout.on('error', (error) => {
    if (systemCode(error) === 'EPIPE') return;
    printFailure(outputFailure(error));
    process.exit(EXIT.couldNotRun);
  });
  // There is nowhere left to report this, and a crash would exit with the status of a finding.
  process.stderr.on('error', () => undefined);

  try {
    const { runProgram } = await import('./program.js');
    await runProgram(process.argv);
  } catch (error) {
    printFailure(error);
    process.exitCode = EXIT.couldNotRun;
  }
}

/** For the bundle of the hook, which has only what an edit needs. */
export function loadHooks(): Promise<typeof import('../agents/hooks/start-or-stop.js')> {
  return import('../agents/hooks/start-or-stop.js');
}
