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
    .summary('Measure the gate on this history')
    .description('Replay landed changes, or first drafts of merged requests, through the gate')
    .argument('[path]', 'any path in the repository', '.')
    .option('--drafts', 'replay first drafts, and count the warnings that were acted on')
    .addOption(
      new Option('--max-drafts <n>', 'replay this many of the newest drafts (default: 300)')
        .argParser(wholeNumber(1))
        .implies({ drafts: true }),
    )
    .addOption(
      new Option('--write', 'lower, in the settings, the habits that drafts kept ignoring').implies({ drafts: true }),
    )
    .option('--list', 'show each finding')
    .option('--json', 'print JSON');
  withReadingFlags(backtest).action(lazily(() => import('../replay/backtest.js')));
}
