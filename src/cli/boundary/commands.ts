import type { Command } from 'commander';
import { lazily } from '../arguments.js';

const JSON_OPTION = ['--json', 'print JSON'] as const;
const BASELINE = ['<baseline.json>', 'the file that `scope snapshot` wrote'] as const;

function withScopeOptions(command: Command): Command {
  return command
    .option('--allow <dir...>', 'a folder in which anything may change')
    .option('--allow-file <file...>', 'a single file that may change');
}

function addScopeCommands(scope: Command): void {
  withScopeOptions(scope.command('suggest'))
    .summary('List outside files that a task may need')
    .description('List the files outside a scope that a task in it will probably need')
    .argument('[task]', 'the task in words, before any --allow; - for standard input')
    .option(...JSON_OPTION)
    .action(lazily(() => import('./suggest.js')));
  withScopeOptions(scope.command('snapshot'))
    .summary('Record the checkout before a task')
    .description('Record the checkout and the scope before a task starts')
    .usage('<baseline.json> [options] [-- <test command>]')
    .argument('<baseline.json>', 'a new file, outside the writable area')
    .argument('[test...]', 'the command that `scope check` runs')
    .option('--protect <file...>', 'a file or folder that may not change, even inside the scope')
    .option('--test-cwd <dir>', 'where the test command runs (default: here)')
    .option('--accept-existing-changes', 'make uncommitted changes part of the baseline')
    .option(...JSON_OPTION)
    .action(lazily(() => import('./snapshot.js')));
  scope
    .command('check')
    .summary('Compare the checkout with its baseline')
    .description('Compare the checkout with its baseline, before and after the test command')
    .argument(...BASELINE)
    .option('--save <dir>', 'on rejection, keep the patches and changed files in this new folder')
    .option(...JSON_OPTION)
    .action(lazily(() => import('./check.js')));
  scope
    .command('profile')
    .summary('Print a Codex permission profile')
    .description('Print the Codex permission profile that matches a baseline')
    .argument(...BASELINE)
    .action(lazily(() => import('./profile.js')));
  scope
    .command('probe')
    .summary('Try harmless reads and writes')
    .description("Try harmless reads and writes, from inside the agent's environment")
    .argument(...BASELINE)
    .option(...JSON_OPTION)
    .action(lazily(() => import('./probe.js')));
}

export function addBoundaryCommands(program: Command): void {
  const scope = program.command('scope').description('Keep a task inside its own files').helpCommand(false);
  // Listed with their arguments, the commands would leave no room for a summary.
  addScopeCommands(scope.configureHelp({ subcommandTerm: (command) => command.name() }));
  program
    .command('overlap')
    .summary('Find parallel work on coupled files')
    .description('Find the same or coupled files changed in two worktrees or branches')
    .argument('[branches...]', 'what to compare (default: every worktree); one name is compared with the work here')
    .option(...JSON_OPTION)
    .action(lazily(() => import('./overlap.js')));
  program
    .command('drift')
    .summary('Find stale generated files')
    .description('Run the registered generators, report stale outputs and put them back')
    .argument('[generators...]', 'the generators to run (default: all)')
    .option(...JSON_OPTION)
    .action(lazily(() => import('./drift.js')));
  program
    .command('sync')
    .summary('Copy marked blocks to other files')
    .description('Copy marked blocks to the files and checkouts listed in the settings')
    .option('--check', 'report, and write nothing')
    .option('--force', 'replace a copy that was edited in place')
    .option('--allow <path...>', 'a target outside this checkout or ignored by git, or a folder of such')
    .option(...JSON_OPTION)
    .action(lazily(() => import('./sync.js')));
}
