import type { Command } from 'commander';
import { lazily } from '../arguments.js';

export function addPlanCommand(program: Command): void {
  program
    .command('plan')
    .summary('Find the files and precedents of a task')
    .description('Find the files that a task will edit, its precedents, and what was reverted')
    .argument('[task...]', 'the task in words; without it, or with -, standard input')
    .option('--rev <revision>', 'the commit to plan at (default: HEAD)')
    .option('--prepare', 'only build the cache, so that the next plan is quick')
    .option('--json', 'print JSON')
    .action(lazily(() => import('./plan.js')));
}
