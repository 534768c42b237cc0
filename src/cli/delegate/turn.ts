// What `start` and `answer` share.
import type { Supervision } from '../../delegate/turn.js';
import { decodeText } from '../../files/decode.js';
import { MinerError } from '../../model/errors.js';
import { counted } from '../../model/text.js';
import { interruptible } from '../boundary/interrupts.js';
import { readPiped } from '../input.js';
import { warn } from '../output.js';

const MAX_TEXT_BYTES = 100_000;
/** A timer holds no more than 24 days. */
const MAX_SECONDS = 2_000_000;

export interface TurnOptions {
  timeout: number;
  json?: boolean;
}

export async function wordsFrom(argument: string, what: string): Promise<string> {
  const bytes =
    argument === '-'
      ? await readPiped(MAX_TEXT_BYTES, 'workspace-miner delegate start - < task.md')
      : Buffer.from(argument);
  if (!bytes || bytes.length > MAX_TEXT_BYTES) {
    throw new MinerError('BAD_ARGUMENT', `The ${what} is over ${counted(MAX_TEXT_BYTES, 'byte')}.`, 'Shorten it.');
  }
  const text = decodeText(bytes).replaceAll('\r\n', '\n').trim();
  if (text === '') throw new MinerError('BAD_ARGUMENT', `The ${what} is empty.`, 'Write it out.');
  return text;
}

export function supervised<T>({ timeout }: TurnOptions, work: (supervision: Supervision) => Promise<T>): Promise<T> {
  // A caller that has stopped reading must not end us in the middle of a turn.
  process.stderr.on('error', () => undefined);
  return interruptible((signal) => work({ seconds: Math.min(timeout, MAX_SECONDS), signal, onActivity: warn }));
}
