import { answerRun } from '../../delegate/delegate.js';
import { RunFolder } from '../../delegate/run.js';
import { locateWorkTree } from '../../git/locate.js';
import type { ExitCode } from '../output.js';
import { report } from './status.js';
import { supervised, type TurnOptions, wordsFrom } from './turn.js';

export async function run(name: string, argument: string, options: TurnOptions): Promise<ExitCode> {
  const folder = new RunFolder(locateWorkTree('.'), name);
  const text = await wordsFrom(argument, 'answer');
  await supervised(options, (supervision) => answerRun(folder, text, supervision));
  return report(folder, options);
}
