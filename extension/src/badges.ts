import { EventEmitter, type FileDecoration, type FileDecorationProvider, ThemeColor, Uri, window } from 'vscode';
import type { ChangeStatus } from '../../src/editor/protocol.js';

const FRAGILE: FileDecoration = { badge: '△', tooltip: 'Fragile' };
const OMITTED: FileDecoration = {
  badge: '?',
  tooltip: 'May be forgotten',
  color: new ThemeColor('list.warningForeground'),
  propagate: true,
};
const DENIED: FileDecoration = {
  badge: '!',
  tooltip: 'Denied: the change omits a partner',
  color: new ThemeColor('list.errorForeground'),
  propagate: true,
};

/** The explorer's marks. A file has one: denied, or else omitted, or else fragile. */
export class Badges implements FileDecorationProvider {
  readonly #changed = new EventEmitter<Uri[]>();
  readonly onDidChangeFileDecorations = this.#changed.event;
  readonly #registration = window.registerFileDecorationProvider(this);
  #marks = new Map<string, FileDecoration>();

  show(statuses: readonly ChangeStatus[]): void {
    const files = statuses.flatMap((status) => status.files);
    const marked = (uris: string[], mark: FileDecoration) =>
      uris.map((uri) => [Uri.parse(uri).toString(), mark] as const);
    const before = this.#marks;
    this.#marks = new Map([
      ...marked(
        statuses.flatMap(({ fragile }) => fragile),
        FRAGILE,
      ),
      ...marked(
        files.flatMap(({ omitted }) => omitted.map(({ uri }) => uri)),
        OMITTED,
      ),
      ...marked(
        files.filter(({ action }) => action === 'deny').map(({ uri }) => uri),
        DENIED,
      ),
    ]);
    // Naming the files makes VS Code mark their folders too, even closed ones.
    const all = new Set([...before.keys(), ...this.#marks.keys()]);
    this.#changed.fire([...all].filter((uri) => before.get(uri) !== this.#marks.get(uri)).map((uri) => Uri.parse(uri)));
  }

  provideFileDecoration(uri: Uri): FileDecoration | undefined {
    return this.#marks.get(uri.toString());
  }

  dispose(): void {
    this.#registration.dispose();
  }
}
