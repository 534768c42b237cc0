import type { Command } from 'commander';
import { lazily } from '../arguments.js';

export function addArtifactCommands(program: Command): void {
  program
    .command('validate')
    .summary("Check any producer's workspace.json")
    .description("Check any producer's workspace.json 0.3 or 0.4")
    .argument('[file]', "the file, or a folder of its repository (default: this repository's)")
    .option('--json', 'print JSON')
    .action(lazily(() => import('./validate.js')));
  program
    .command('promote')
    .summary('Copy mined evidence into "manual"')
    .description('Copy mined evidence into "manual", where other readers look')
    .argument('[paths...]', 'files, or folders of them')
    .option('--all', 'promote every fragile file')
    .option('--dry-run', 'show what would be added, and write nothing')
    .option('--json', 'print JSON')
    .action(lazily(() => import('./promote.js')));
}
