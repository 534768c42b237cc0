import { type Command, Option } from 'commander';
import { lazily } from '../arguments.js';

export function addCheckCommand(program: Command): void {
  program
    .command('check')
    .summary('Judge a change by what history recorded')
    .description('Judge a change (by default, all that differs from HEAD) by what history recorded')
    .argument('[paths...]', 'judge a change to exactly these files')
    .addOption(
      new Option('--stdin', 'read the paths, separated by newlines or NULs').conflicts(['staged', 'base', 'commit']),
    )
    .addOption(new Option('--staged', 'judge what the next commit would hold').conflicts(['base', 'commit']))
    .option('--base <ref>', "judge the commits since HEAD left <ref>, by <ref>'s artifact and settings")
    .addOption(new Option('--commit <rev>', 'judge one commit by what its first parent knew').conflicts('base'))
    .option('--mine', 'mine the evidence now, in memory; with --base, from the base alone')
    .addOption(
      new Option('--format <format>', 'how to print')
        .choices(['text', 'json', 'markdown', 'github', 'gitlab', 'sarif'])
        .default('text'),
    )
    .addOption(new Option('--json', 'the same as --format json').conflicts('format'))
    .addOption(
      new Option('--fail-on <action>', 'the mildest action that exits 1').choices(['deny', 'warn']).default('deny'),
    )
    .option('--related', 'also list the five files most worth a look, with reasons')
    .option('--verify', "re-run the evidence's commands")
    .action(lazily(() => import('./check.js')));
}

export function addEvidenceCommands(program: Command): void {
  program
    .command('verify')
    .description('Re-run the commands recorded as evidence')
    .argument('[paths...]', 'only the evidence of these files or folders')
    .option('--json', 'print JSON')
    .action(lazily(() => import('./verify.js')));
  program
    .command('waive')
    .summary("Set a file's findings aside")
    .description("Set a file's findings aside until the next commit")
    .argument('<paths...>', 'the changed file, or the partner that it omits')
    .requiredOption('--reason <text>', 'why; it is shown with the finding')
    .action(lazily(() => import('./waive.js')));
}
