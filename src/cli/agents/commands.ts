import { Argument, type Command } from 'commander';
import { CLIENT_NAMES } from '../../agents/clients/index.js';
import { lazily } from '../arguments.js';
import { addDelegateCommands } from '../delegate/commands.js';

function clientArgument(): Argument {
  return new Argument('<client>', 'the coding agent').choices(CLIENT_NAMES);
}

export function addAgentCommands(program: Command): void {
  program
    .command('install')
    .summary("Set up a coding agent's hooks and MCP server")
    .description("Add the hooks and the MCP server to a coding agent's settings in this repository")
    .addArgument(clientArgument())
    .option('--dry-run', 'show what would change, and write nothing')
    .option('--remove', 'take them out again')
    .action(lazily(() => import('./install.js')));
  program
    .command('doctor')
    .summary('Try the artifact, hooks and MCP server')
    .description('Check the artifact, and try the hooks and the MCP server that `install` wrote')
    .option('--run-custom', "also run the checkout's own hook and server commands")
    .option('--json', 'print JSON')
    .action(lazily(() => import('./doctor.js')));
  program
    .command('hook')
    .summary("Answer a coding agent's hook event")
    .description("Answer a coding agent's hook event, read from standard input")
    .addArgument(clientArgument())
    .action(async (client) => {
      await (await import('./hook.js')).run(client, () => import('../../agents/hooks/start-or-stop.js'));
    });
  program
    .command('mcp')
    .summary('Serve the evidence over MCP')
    .description('Serve the evidence over MCP on standard input and output, read-only')
    .argument('[path]', 'a folder of the repository', '.')
    .action(lazily(() => import('./mcp.js')));
  addDelegateCommands(program);
}
