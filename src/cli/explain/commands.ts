import type { Command } from 'commander';
import { lazily } from '../arguments.js';
import { withReadingFlags } from '../reading.js';

export function addExplainCommand(program: Command): void {
  const explain = program
    .command('explain')
    .summary("Show a file's evidence and partners")
    .description("Show a file's evidence, former names and partners")
    .argument('<path>', 'a file, by its present or a former name')
    .option('--json', 'print JSON');
  withReadingFlags(explain).action(lazily(() => import('./explain.js')));
}
