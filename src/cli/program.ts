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
    .addHelpText('after', '\nExit 0: nothing to report. Exit 1: a finding. Exit 2: could not run.');
  addInitCommand(program.commandsGroup('Start here:'));
  addGenerateCommand(program);
  addPlanCommand(program);
  addCheckCommand(program);
  addExplainCommand(program.commandsGroup('Evidence:'));
  addHistoryCommands(program);
  addEvidenceCommands(program);
  addArtifactCommands(program);
  addReportCommands(program.commandsGroup('For people:'));
  addEditorCommand(program);
  addReviewCommand(program);
  addAgentCommands(program.commandsGroup('For agents:'));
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
