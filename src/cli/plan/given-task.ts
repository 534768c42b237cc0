import { decodeText } from '../../files/decode.js';
import { MinerError } from '../../model/errors.js';
import { MAX_TASK_BYTES, taskTooLong } from '../../plan/task.js';
import { readPiped } from '../input.js';

/** The words of the command line, or else standard input. */
export async function givenTask(words: readonly string[], command: string): Promise<string> {
  if (words.length > 0 && words.join() !== '-') return words.join(' ');
  const example = `workspace-miner ${command} - < issue.md`;
  if (process.stdin.isTTY)
    throw new MinerError('BAD_ARGUMENT', 'There is no task.', `Give it in quotes, or try \`${example}\`.`);
  // UTF-16 takes twice the bytes, and a mark.
  const bytes = await readPiped(2 * MAX_TASK_BYTES + 2, example);
  if (bytes) return decodeText(bytes);
  throw taskTooLong();
}
