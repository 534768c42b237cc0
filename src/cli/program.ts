import { Command, CommanderError } from 'commander';
import { PACKAGE_NAME, packageVersion } from '../files/package.js';
import { addAgentCommands } from './agents/commands.js';
import { addBoundaryCommands } from './boundary/commands.js';
import { addCheckCommand, addEvidenceCommands } from './check/commands.js';
import { addEditorCommand } from './editor/commands.js';
import { addExplainCommand } from './explain/commands.js';
import { addGenerateCommand, addHistoryCommands } from './generate/commands.js';
import { addInitCommand } from './init/commands.js';
import { EXIT } from './output.js';
import { addPlanCommand } from './plan/commands.js';
import { addReportCommands } from './report/commands.js';
import { addReviewCommand } from './review/commands.js';
import { addArtifactCommands } from './workspace/commands.js';

export function createProgram(): Command {
  const program = new Command(PACKAGE_NAME)
    .description('Mine git history into .agents/workspace.json, and act on what it taught')
    .version(packageVersion(), '-V, --version', 'print the version')
    .helpOption('-h, --help', 'print this help')
    .enablePositionalOptions()
    .helpCommand(false)
    .exitOverride()
    .addHelpText(
      'after',
      '\nIn a new repository, start with `workspace-miner init`.\nExit 0: nothing to report. Exit 1: a finding. Exit 2: could not run.',
    );
  addPlanCommand(program.commandsGroup('Plan before a change:'));
  addExplainCommand(program);
  addCheckCommand(program.commandsGroup('Check after it:'));
  addEvidenceCommands(program);
  addReviewCommand(program);
  addInitCommand(program.commandsGroup('Keep the artifact fresh:'));
  addGenerateCommand(program);
  addArtifactCommands(program);
  addReportCommands(program.commandsGroup('See the whole repository:'));
  addHistoryCommands(program);
  addAgentCommands(program.commandsGroup('For agents and editors:'));
  addEditorCommand(program);
  addBoundaryCommands(program.commandsGroup('Boundaries:'));
  return program;
}

export async function runProgram(argv: readonly string[]): Promise<void> {
  try {
    await createProgram().parseAsync(argv);
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    process.exitCode = error.exitCode === 0 ? EXIT.nothingToReport : EXIT.couldNotRun;
  }
}
