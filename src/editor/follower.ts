// Keeps one work tree's check current: after a save, a commit, a waiver, or a change to the artifact.
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_NAME } from '../files/package.js';
import type { WorkTree } from '../git/locate.js';
import { ARTIFACT_PLACES, SETTINGS_PATH } from '../model/path.js';
import type { Outcome } from './outcome.js';

/** Editors do not report what happens in the git folder, and a few `stat` calls work on every file system. */
const POLL_MS = 300;
/** "Save all" and a checkout come as bursts. */
const SETTLE_MS = 5;
const MAX_POLLED_FILES = 200;

function stampOf(file: string): string {
  try {
    const { ino, size, mtimeMs } = statSync(file);
    return `${ino} ${size} ${mtimeMs}`;
  } catch {
    return 'absent';
  }
}

function branchFile({ gitDir, commonDir }: WorkTree): string[] {
  try {
    const [, ref] = /^ref: (.+)/.exec(readFileSync(join(gitDir, 'HEAD'), 'utf8')) ?? [];
    return ref ? [join(commonDir, ref)] : [];
  } catch {
    return [];
  }
}

/** The files whose change may change the outcome, though no editor saved them. */
function filesBehind(tree: WorkTree, outcome: Outcome | undefined): string[] {
  const { root, gitDir, commonDir } = tree;
  const findings = outcome && 'result' in outcome ? outcome.result.findings : [];
  const named = [...new Set(findings.flatMap(({ path, partner }) => [path, partner ?? path]))];
  return [
    ...['HEAD', 'index', `${PACKAGE_NAME}/waivers.json`].map((name) => join(gitDir, name)),
    ...['packed-refs', 'reftable/tables.list'].map((name) => join(commonDir, name)),
    ...branchFile(tree),
    ...[...ARTIFACT_PLACES, SETTINGS_PATH, ...named.slice(0, MAX_POLLED_FILES)].map((path) => join(root, path)),
  ];
}

export class Follower {
  readonly tree: WorkTree;
  /** Undefined until the first check ends. */
  outcome: Outcome | undefined;
  readonly #check: () => Promise<Outcome>;
  readonly #onOutcome: () => void;
  readonly #poll: NodeJS.Timeout;
  #stamps = new Map<string, string>();
  #timer: NodeJS.Timeout | undefined;
  #hasHeldBack = false;
  #state: 'idle' | 'checking' | 'overtaken' | 'stopped' = 'idle';

  constructor(tree: WorkTree, check: () => Promise<Outcome>, onOutcome: () => void) {
    this.tree = tree;
    this.#check = check;
    this.#onOutcome = onOutcome;
    this.#poll = setInterval(() => {
      if (this.#state === 'idle' && [...this.#stamps].some(([file, stamp]) => stampOf(file) !== stamp)) this.refresh();
    }, POLL_MS).unref();
    this.refresh();
  }

  /** One check runs at a time. It is never cut short, since it may be building the cache that the next one needs. */
  refresh(): void {
    if (this.#state === 'checking') this.#state = 'overtaken';
    if (this.#state === 'idle') this.#timer ??= setTimeout(() => this.#run(), SETTLE_MS);
  }

  stop(): void {
    this.#state = 'stopped';
    clearInterval(this.#poll);
    clearTimeout(this.#timer);
  }

  async #run(): Promise<void> {
    this.#timer = undefined;
    this.#state = 'checking';
    const before = new Map(filesBehind(this.tree, this.outcome).map((file) => [file, stampOf(file)]));
    this.#finish(await this.#check(), before);
  }

  #finish(outcome: Outcome, before: ReadonlyMap<string, string>): void {
    if (this.#state === 'stopped') return;
    const isOvertaken = this.#state === 'overtaken';
    this.#state = 'idle';
    this.outcome = outcome;
    this.#stamps = new Map(filesBehind(this.tree, outcome).map((file) => [file, before.get(file) ?? stampOf(file)]));
    // The start of a burst shows half a change. One that never ends still shows every other outcome.
    this.#hasHeldBack = isOvertaken && !this.#hasHeldBack;
    if (!this.#hasHeldBack) this.#onOutcome();
    if (isOvertaken) this.refresh();
  }
}
