import { fstatSync, writeFileSync } from 'node:fs';
import { MinerError, messageOf } from '../model/errors.js';
import { plainText } from '../model/text.js';

export const EXIT = { nothingToReport: 0, finding: 1, couldNotRun: 2 } as const;
export type ExitCode = (typeof EXIT)[keyof typeof EXIT];

function printable(lines: readonly string[]): string {
  return lines.map((line) => `${plainText(line)}\n`).join('');
}

export function outputFailure(cause: unknown): MinerError {
  const remedy = 'It is incomplete; check the free space where it goes.';
  return new MinerError('WRITE_FAILED', `Could not write the output: ${messageOf(cause)}.`, remedy, { cause });
}

/** Text as it is. Node's stream would not notice a file that takes only a part of it, as when the disk fills up. */
export function printText(text: string): void {
  const { stdout } = process;
  if (!fstatSync(stdout.fd).isFile()) return void stdout.write(text);
  try {
    writeFileSync(stdout.fd, Buffer.from(text));
  } catch (cause) {
    throw outputFailure(cause);
  }
}

/** Results, one argument a line. Control characters are spelt out, so repository text cannot steer the terminal. */
export function print(...lines: string[]): void {
  printText(printable(lines));
}

/** Lines under a title, after a blank one; nothing when there are none. */
export function section(title: string, lines: string[]): string[] {
  return lines.length > 0 ? ['', title, ...lines.map((line) => `  ${line}`)] : [];
}

export function printJson(value: unknown): void {
  printText(`${JSON.stringify(value, null, 2)}\n`);
}

/** Progress and warnings. */
export function warn(...lines: string[]): void {
  process.stderr.write(printable(lines));
}

export function printFailure(error: unknown): void {
  const code = error instanceof MinerError ? error.code : 'UNEXPECTED';
  warn(`workspace-miner: ${messageOf(error)} [${code}]`);
  if (process.env.WORKSPACE_MINER_DEBUG && error instanceof Error) warn(...String(error.stack).split('\n'));
}
