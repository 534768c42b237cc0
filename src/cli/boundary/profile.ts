import { readBaseline } from '../../boundary/scope/baseline.js';
import { codexProfile } from '../../boundary/scope/profile.js';
import { sandboxFor } from '../../boundary/scope/sandbox.js';
import { EXIT, type ExitCode, print, warn } from '../output.js';
import { gapLines } from './scope-wording.js';

const WHERE = [
  'Save this as a file of its own, such as ~/.codex/task.config.toml, and start `codex -p task`.',
  'Do not append it to config.toml. Any sandbox_mode setting or --sandbox flag overrides it.',
];

export async function run(file: string): Promise<ExitCode> {
  const baseline = readBaseline(file);
  const gaps = gapLines(sandboxFor(baseline).gaps);
  print(...[...WHERE, ...gaps].map((line) => `# ${line}`), ...codexProfile(baseline).trimEnd().split('\n'));
  // Whoever sends the profile to a file would not see its comments.
  if (!process.stdout.isTTY) warn(...gaps);
  return EXIT.nothingToReport;
}
