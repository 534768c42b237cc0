import { resolveScope, type Scope } from '../../boundary/scope/scope.js';
import { type PlannedNeed, plannedOutside, type Suggestion, suggestFiles } from '../../boundary/scope/suggest.js';
import { openGate } from '../../check/open.js';
import { counted } from '../../model/text.js';
import { planChange } from '../../plan/plan.js';
import { EXIT, type ExitCode, print, printJson, warn } from '../output.js';
import { givenTask } from '../plan/given-task.js';
import { withProgress } from '../progress.js';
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

function plannedLines(planned: readonly PlannedNeed[], confident: boolean, hasScope: boolean): string[] {
  if (planned.length === 0) return [`The task's words point to no file${hasScope ? ' outside this scope' : ''}.`];
  const title = `By its words, the task needs${hasScope ? ' these outside the scope' : ''}${confident ? '' : ' (a weak match)'}:`;
  return [title, ...listed(planned, ({ path, reasons }) => `${path}: ${reasons[0].text}`)];
}

function historyLines(suggestions: readonly Suggestion[], knownFiles: number): string[] {
  return suggestions.length > 0
    ? ['A task in this scope may also need:', ...listed(suggestions, describe)]
    : [`History ties no outside file to the ${counted(knownFiles, 'file')} of this scope. A task may still need one.`];
}

export async function run(words: string | undefined, { allow = [], allowFile = [], json }: Options): Promise<ExitCode> {
  const gate = await openGate('.');
  const hasScope = words === undefined || allow.length + allowFile.length > 0;
  const given: Scope = { allow, allowFiles: allowFile, protect: [] };
  const scope = hasScope ? resolveScope(given, gate.tree.root, process.cwd()) : given;
  const task = words === undefined ? undefined : await givenTask([words], 'scope suggest');
  const plan = task === undefined ? undefined : await withProgress((onProgress) => planChange({ task, onProgress }));
  const planned = plan ? plannedOutside(plan, scope) : [];
  const { knownFiles, suggestions } = suggestFiles(gate, scope);
  warn(...(plan?.notes ?? []).map((note) => `note: ${note}`));
  if (hasScope && knownFiles === 0)
    warn('The artifact knows no file in this scope. Check the spelling, or run `generate` again.');
  if (json) printJson({ scope, knownFiles, suggestions, ...(plan && { planned, confident: plan.confident }) });
  else
    print(
      ...(plan ? plannedLines(planned, plan.confident, hasScope) : []),
      ...(hasScope ? historyLines(suggestions, knownFiles) : []),
    );
  return EXIT.nothingToReport;
}
