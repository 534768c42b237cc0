// One repository as an editor sees it: its check is kept current, and each outcome is published.
import type { Connection, Diagnostic, WorkDoneProgressServerReporter } from 'vscode-languageserver';
import { PACKAGE_NAME } from '../files/package.js';
import type { WorkTree } from '../git/locate.js';
import { type Address, uriIn } from './addresses.js';
import { diagnosticsOf, failureDiagnostic } from './diagnostics.js';
import { Follower } from './follower.js';
import { type Checked, checkWorkTree, type Outcome } from './outcome.js';
import { STATUS_NOTIFICATION } from './protocol.js';
import { statusOf } from './status.js';

/** A check that takes longer than this shows that it is running. */
const SLOW_MS = 700;

export class RepositoryView {
  readonly tree: WorkTree;
  readonly #connection: Connection;
  readonly #showsStatus: boolean;
  readonly #shownRoot: string;
  readonly #follower: Follower;
  /** The open files' addresses, as the editor spells them, by path. */
  readonly #open = new Map<string, string>();
  #published = new Set<string>();
  #lastProblem: string | undefined;

  constructor(connection: Connection, { tree, shownRoot }: Address, showsStatus: boolean) {
    this.tree = tree;
    this.#connection = connection;
    this.#showsStatus = showsStatus;
    this.#shownRoot = shownRoot;
    this.#follower = new Follower(
      tree,
      () => this.#check(),
      () => this.#publish(),
    );
  }

  /** The last outcome, if the check could run. */
  get checked(): Checked | undefined {
    const { outcome } = this.#follower;
    return outcome && 'result' in outcome ? outcome : undefined;
  }

  readonly uriOf = (path: string): string => this.#open.get(path) ?? uriIn(this.#shownRoot, path);

  refresh(): void {
    this.#follower.refresh();
  }

  /** The file may have changed on disk while no editor was watching. */
  opened(path: string, uri: string): void {
    this.#open.set(path, uri);
    this.refresh();
  }

  closed(path: string): void {
    this.#open.delete(path);
    this.#publish();
  }

  stop(): void {
    this.#follower.stop();
    this.#send(new Map());
  }

  async #check(): Promise<Outcome> {
    let progress: Promise<WorkDoneProgressServerReporter | undefined> | undefined;
    const timer = setTimeout(() => {
      progress = this.#connection.window.createWorkDoneProgress().catch(() => undefined);
      progress.then((bar) => bar?.begin(PACKAGE_NAME, undefined, 'reading the repository'));
    }, SLOW_MS);
    const outcome = await checkWorkTree(this.tree);
    clearTimeout(timer);
    progress?.then((bar) => bar?.done());
    return outcome;
  }

  #publish(): void {
    const { outcome } = this.#follower;
    if (!outcome) return;
    if (this.#showsStatus) this.#connection.sendNotification(STATUS_NOTIFICATION, statusOf(outcome, this.uriOf));
    const notes = 'problem' in outcome ? outcome.problem : outcome.result.warnings.join(' ');
    const isNew = notes !== '' && notes !== this.#lastProblem;
    this.#lastProblem = notes;
    if (isNew) this.#connection.console.warn(notes);
    if ('result' in outcome) {
      this.#send(diagnosticsOf(outcome, this.uriOf));
    } else if (outcome.isUnadopted && this.#showsStatus) {
      // The status line says it. Anything louder would nag in every repository that does not use the tool.
      this.#send(new Map());
    } else {
      this.#send(new Map([...this.#open.keys()].map((path) => [path, [failureDiagnostic(outcome)]])));
      // VS Code makes a link of [text](target) in a notice.
      const message = `${PACKAGE_NAME}: ${notes.replaceAll('](', '] (')}`;
      if (isNew) this.#connection.sendNotification('window/showMessage', { type: 2, message });
    }
  }

  /** Open files always get an answer, and a file that had diagnostics is cleared. */
  #send(byPath: ReadonlyMap<string, Diagnostic[]>): void {
    const byUri = new Map([...byPath].map(([path, diagnostics]) => [this.uriOf(path), diagnostics]));
    const cleared = [...new Set([...this.#published, ...this.#open.values()])].filter((uri) => !byUri.has(uri));
    for (const uri of cleared) this.#connection.sendDiagnostics({ uri, diagnostics: [] });
    for (const [uri, diagnostics] of byUri) this.#connection.sendDiagnostics({ uri, diagnostics });
    this.#published = new Set(byUri.keys());
  }
}
