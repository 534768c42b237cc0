import type { ReportEvidence } from '../report-model.js';
import { button, element } from './dom.js';

const NOTICE_MILLISECONDS = 2500;

function copyButton(command: HTMLElement): HTMLElement {
  const label = 'Copy';
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(command.textContent ?? '');
      node.textContent = 'Copied';
    } catch {
      // Some browsers keep the clipboard from a local file.
      getSelection()?.selectAllChildren(command);
      node.textContent = 'Selected: now copy';
    }
    setTimeout(() => node.replaceChildren(label), NOTICE_MILLISECONDS);
  };
  const node = button({ class: 'plain', 'aria-live': 'polite' }, copy, label);
  return node;
}

function proofOf(command: string, output: string | undefined): HTMLElement {
  const code = element('code', { class: 'command' }, command);
  const expected = element('span', {}, output && 'Should print ', output && element('code', {}, output));
  return element('div', { class: 'proof' }, code, element('div', {}, expected, copyButton(code)));
}

export function evidenceItem({
  source,
  kind,
  date = '',
  claim,
  command,
  output,
  refusal,
}: ReportEvidence): HTMLElement {
  const start = [`${date} ${kind}`, date].find((words) => claim.startsWith(words)) ?? '';
  const [lead, rest] = source === 'manual' ? ['Written by a person: ', claim] : [start, claim.slice(start.length)];
  return element(
    'li',
    { class: 'evidence' },
    element('p', {}, element('strong', {}, lead), rest),
    refusal &&
      element('p', { class: 'caution' }, `Read this command before you run it. The gate would not: ${refusal}.`),
    command !== undefined && proofOf(command, output),
  );
}
