import { resolveScope } from '../../boundary/scope/scope.js';
import { type Suggestion, suggestFiles } from '../../boundary/scope/suggest.js';
import { openGate } from '../../check/open.js';
import { counted } from '../../model/text.js';
import { EXIT, type ExitCode, print, printJson, warn } from '../output.js';
import { listed, pairBasis } from './lines.js';

interface Options {
  allow?: string[];
  allowFile?: string[];
  json?: boolean;
}

function describe({ path, because: [strongest, ...others] }: Suggestion): string {
  const more = others.length > 0 ? ` and ${counted(others.length, 'other file')}` : '';
  return `${path}: with ${strongest.path} (${pairBasis(strongest)})${more}`;
}

export async function run({ allow = [], allowFile = [], json }: Options): Promise<ExitCode> {
  const gate = await openGate('.');
  const scope = resolveScope({ allow, allowFiles: allowFile, protect: [] }, gate.tree.root, process.cwd());
  const { knownFiles, suggestions } = suggestFiles(gate, scope);
  if (knownFiles === 0) warn('The artifact knows no file in this scope. Check the spelling, or run `generate` again.');
  if (json) printJson({ scope, knownFiles, suggestions });
  else if (suggestions.length > 0) print('A task in this scope may also need:', ...listed(suggestions, describe));
  else
    print(
      `History ties no outside file to the ${counted(knownFiles, 'file')} of this scope. A task may still need one.`,
    );
  return EXIT.nothingToReport;
}
