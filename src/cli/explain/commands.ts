import type { Command } from 'commander';
import { lazily } from '../arguments.js';
import { withReadingFlags } from '../reading.js';

export function addExplainCommand(program: Command): void {
  const explain = program
    .command('explain')
    .summary('Tell the story of a file, folder or package')
    .description('Show the trend, functions, partners and people of a file, folder or package')
    .argument('<path>', "a file by its present or a former name, a folder, or a package's name")
    .option('--json', 'print JSON');
  withReadingFlags(explain).action(lazily(() => import('./explain.js')));
}
