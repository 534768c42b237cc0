import { StatusBarAlignment, ThemeColor, window } from 'vscode';
import type { ChangeStatus } from '../../src/editor/protocol.js';

/** An icon, words, and the name of a background. No state shows a tick, since no finding is not approval. */
function lookOf(statuses: readonly ChangeStatus[]): [string, string, ('error' | 'warning')?] {
  const files = statuses.flatMap((status) => status.files);
  const omitted = new Set(files.flatMap((file) => file.omitted.map(({ uri }) => uri))).size;
  const count = (action: string): number => files.filter((file) => file.action === action).length;
  if (count('deny') > 0) return ['error', `${count('deny')} denied, ${omitted} omitted`, 'error'];
  if (statuses.some(({ state }) => state === 'failed')) return ['warning', 'not checked', 'warning'];
  if (count('warn') > 0) return ['warning', omitted > 0 ? `${omitted} omitted` : `${count('warn')} fragile`, 'warning'];
  if (statuses.every(({ state }) => state === 'unadopted')) return ['circle-slash', 'no artifact'];
  return ['history', files.length > 0 ? 'no finding' : 'no change'];
}

export class StatusItem {
  readonly #item = window.createStatusBarItem(StatusBarAlignment.Left);
  readonly #onClick: string;

  constructor(onClick: string) {
    this.#onClick = onClick;
    this.#item.name = 'workspace-miner';
  }

  show(statuses: readonly ChangeStatus[]): void {
    const [icon, words, background] = lookOf(statuses);
    const notes = statuses.flatMap((status) => status.notes);
    this.#item.text = `$(${icon}) History: ${words}`;
    this.#item.backgroundColor = background && new ThemeColor(`statusBarItem.${background}Background`);
    this.#item.tooltip = ['workspace-miner. No finding means only that nothing is recorded.', ...notes].join('\n');
    this.#item.command = statuses.every(({ state }) => state === 'unadopted') ? undefined : this.#onClick;
    if (statuses.length > 0) this.#item.show();
    else this.#item.hide();
  }

  dispose(): void {
    this.#item.dispose();
  }
}
