import type { Status } from '../../delegate/status.js';
import { PACKAGE_NAME } from '../../files/package.js';
import { gravestFirst } from '../../gate/findings.js';
import { shellWord } from '../../model/text.js';
import { listed } from '../boundary/lines.js';
import { reportLines } from '../boundary/scope-wording.js';
import { section } from '../output.js';

const STATE_WORDS: Record<Status['state'], string> = {
  running: 'is running',
  asking: 'has a question',
  done: 'is done',
  'timed-out': 'reached its time limit',
  interrupted: 'was interrupted',
  failed: 'failed',
};

function linesOf(text: string = ''): string[] {
  return text === '' ? [] : text.trimEnd().replaceAll('\t', '    ').split(/\r?\n/);
}

function gateLines({ assessments, notes }: Status['gate']): string[] {
  const found = gravestFirst(assessments).filter(({ action }) => action !== 'none');
  const lines = listed(found, ({ action, message }) => `[${action}] ${message}`);
  return [lines.length > 0 ? 'The gate finds:' : 'The gate has no finding. That is not approval.', ...lines, ...notes];
}

function nextSteps({ name, state, patch }: Status): string[] {
  const answer = `${PACKAGE_NAME} delegate answer ${name} "…"`;
  if (state === 'running') return [];
  if (state !== 'done') return [`${state === 'asking' ? 'To answer' : 'To go on'}: ${answer}`];
  return patch ? [`To take the work, in your checkout's root: git apply ${shellWord(patch)}`] : [];
}

export function statusLines(status: Status): string[] {
  const { name, state, cause, worktree, message, questions, notices, warnings, diff, scope, gate } = status;
  return [
    `${name} ${STATE_WORDS[state]}.${cause ? ` ${cause}` : ''}`,
    ...section('Codex says:', linesOf(message)),
    ...section(
      'Codex asks:',
      questions.flatMap(({ text, options }) => [...linesOf(text), ...options.map((one) => `- ${one}`)]),
    ),
    ...section('The diff:', linesOf(diff)),
    ...section(
      'The hooks said:',
      notices.flatMap((notice) => linesOf(notice)),
    ),
    '',
    ...reportLines({ ...scope, root: worktree, test: 'none' }),
    ...gateLines(gate),
    ...warnings,
    ...nextSteps(status),
  ];
}
