import { type Command, Option } from 'commander';
import { CLIENTS } from '../../agents/clients/index.js';
import { lazily } from '../arguments.js';
import { withReadingFlags } from '../reading.js';

export function addInitCommand(program: Command): void {
  const command = program
    .command('init')
    .summary('Set this repository up')
    .description('Mine the history, write the settings, and keep formatters off the artifact')
    .argument('[path]', 'any path in the repository', '.')
    .addOption(new Option('--ci <host>', 'add the CI jobs').choices(['github', 'gitlab']))
    .option('--action <name>', "with --ci, workspace-miner's repository on GitHub, as owner/repository@ref")
    .option('--package <url>', 'with --ci, the tarball or git URL to install it from')
    .addOption(new Option('--agent <clients...>', "add these coding agents' hooks").choices(Object.keys(CLIENTS)))
    .option('--dry-run', 'say what would change, and write nothing');
  withReadingFlags(command).action(lazily(() => import('./init.js')));
}
