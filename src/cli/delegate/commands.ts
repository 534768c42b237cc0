import type { Command } from 'commander';
import { lazily, wholeNumber } from '../arguments.js';

const JSON_OPTION = ['--json', 'print JSON'] as const;
const RUN = ['<name>', 'the run'] as const;

function withTurnOptions(command: Command): Command {
  return command
    .option('--timeout <seconds>', 'interrupt the turn after this long', wholeNumber(1), 1800)
    .option(...JSON_OPTION);
}

export function addDelegateCommands(program: Command): void {
  const delegate = program.command('delegate').description('Hand a task to Codex, in a worktree').helpCommand(false);
  delegate.configureHelp({ subcommandTerm: (command) => command.name() });
  withTurnOptions(
    delegate
      .command('start')
      .summary('Run a task in a new worktree')
      .description('Run a task in a new worktree at HEAD, read-only unless it is given a scope')
      .usage('<task> [options]')
      .argument('<task>', 'what to do, in words; - reads them from standard input')
      .option('--name <name>', 'what to call the run (default: made from the task)')
      .option('--allow <dir...>', 'a folder in which anything may change')
      .option('--allow-file <file...>', 'a single file that may change')
      .option('--protect <file...>', 'a file or folder that may not change, even inside the scope')
      .option('--network', 'let its commands use the network')
      .option('--model <name>', "the model (default: Codex's own)")
      .option('--worktree <dir>', 'a new folder for it (default: beside this checkout)'),
  ).action(lazily(() => import('./start.js')));
  withTurnOptions(
    delegate
      .command('answer')
      .summary('Answer a question, or go on with a run')
      .description("Answer a run's question, or tell it how to go on")
      .argument(...RUN)
      .argument('<text>', 'the answer; - reads it from standard input'),
  ).action(lazily(() => import('./answer.js')));
  delegate
    .command('status')
    .summary('Show what a run has done')
    .description("Show a run's diff, its scope check and the gate's findings")
    .argument('[name]', 'the run (default: list them all)')
    .option(...JSON_OPTION)
    .action(lazily(() => import('./status.js')));
  delegate
    .command('remove')
    .summary('Delete a run whose work was taken')
    .description('Delete a run and its worktree, unless that holds work that was not taken')
    .argument(...RUN)
    .option('--force', 'delete that work too')
    .option(...JSON_OPTION)
    .action(lazily(() => import('./remove.js')));
}
