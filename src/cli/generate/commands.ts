import { type Command, Option } from 'commander';
import { lazily, wholeNumber } from '../arguments.js';
import { withReadingFlags } from '../reading.js';

export function addGenerateCommand(program: Command): void {
  const command = program
    .command('generate')
    .description('Mine the history into .agents/workspace.json')
    .argument('[path]', 'any path in the repository', '.')
    .option('--out <file>', 'write here instead')
    .option('--dry-run', 'print the artifact, and write nothing but the cache')
    .option('--check', 'write nothing but the cache; exit 1 if the artifact is missing, invalid or stale')
    .option('--max-lag <commits>', 'with --check, accept an artifact this many commits behind', wholeNumber(0))
    .option('--force', 'move a broken artifact aside instead of refusing it')
    .addOption(
      new Option('--format <format>', 'how to print; markdown lists what changed')
        .choices(['text', 'json', 'markdown'])
        .default('text'),
    )
    .addOption(new Option('--json', 'the same as --format json').conflicts('format'));
  withReadingFlags(command).action(lazily(() => import('./generate.js')));
}

export function addHistoryCommands(program: Command): void {
  const backtest = program
    .command('backtest')
    .summary("Measure the gate's false alarms")
    .description("Measure the gate's false alarms on this history")
    .argument('[path]', 'any path in the repository', '.')
    .option('--list', 'show each commit that would be interrupted, and why')
    .option('--json', 'print JSON');
  withReadingFlags(backtest).action(lazily(() => import('../replay/backtest.js')));
}
