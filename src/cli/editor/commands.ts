import { type Command, Option } from 'commander';
import { lazily } from '../arguments.js';

export function addEditorCommand(program: Command): void {
  program
    .command('lsp')
    .summary('Show findings in an editor')
    .description('Serve findings to an editor, as a language server on standard input and output')
    // Editors add these two unasked. The library reads the second, and ends when that process does.
    .addOption(new Option('--stdio', 'the only transport').hideHelp())
    .addOption(new Option('--clientProcessId <id>', "the editor's process").hideHelp())
    .action(lazily(() => import('./lsp.js')));
}
