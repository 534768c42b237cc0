// What the hooks remember about an agent's session, in the work tree's git folder. Without it advice repeats,
// and a stop checks all that is uncommitted where the agent stands, so no failure here is an error.
import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_NAME } from '../../files/package.js';
import { readBounded } from '../../files/read.js';
import type { Assessment } from '../../gate/findings.js';
import type { WorkTree } from '../../git/locate.js';
import { isRecord } from '../../model/json.js';
import type { HookEvent } from './event.js';

const FORMAT_VERSION = 1;
const MAX_FILE_BYTES = 4_000_000;
const MAX_TOLD = 1000;
const MAX_FILES = 200;
const MAX_AGE = 30 * 86_400_000;

/** The start is a file of its own, so that an edit neither parses it nor races to rewrite it. */
type Part = 'start' | 'told' | 'planned';

export class Session {
  readonly #folder: string;
  readonly #id: string | undefined;
  readonly #listener: string;
  #told: Set<string> | undefined;

  constructor({ gitDir }: WorkTree, { session, agent = '' }: HookEvent) {
    this.#folder = join(gitDir, PACKAGE_NAME, 'sessions');
    this.#id = session?.replace(/[^\w-]/g, '_').slice(-100);
    this.#listener = agent.slice(0, 100);
  }

  read(part: Part): Record<string, unknown> | undefined {
    try {
      const bytes = this.#id && readBounded(this.#file(part), MAX_FILE_BYTES, 'BAD_FILE');
      const stored: unknown = bytes && JSON.parse(bytes.toString());
      return isRecord(stored) && stored.formatVersion === FORMAT_VERSION ? stored : undefined;
    } catch {
      return undefined;
    }
  }

  /** When a part was written, by the clock that also dates the work tree's files. */
  timeOf(part: Part): number | undefined {
    try {
      return this.#id ? statSync(this.#file(part), { throwIfNoEntry: false })?.mtimeMs : undefined;
    } catch {
      return undefined;
    }
  }

  /** Whether it could be kept. */
  write(part: Part, content: object): boolean {
    if (!this.#id) return false;
    try {
      mkdirSync(this.#folder, { recursive: true });
      const isNew = !statSync(this.#file(part), { throwIfNoEntry: false });
      if (isNew) this.#prune();
      writeFileSync(this.#file(part), JSON.stringify({ formatVersion: FORMAT_VERSION, ...content }));
      return true;
    } catch {
      return false;
    }
  }

  wasTold(topic: string): boolean {
    return this.#topics().has(this.#keyOf(topic));
  }

  markTold(topics: readonly string[]): void {
    if (topics.every((topic) => this.wasTold(topic))) return;
    for (const topic of topics) this.#topics().add(this.#keyOf(topic));
    this.#save();
  }

  /** Forgets the topics that start with a word, so that they are told again. */
  forget(word: string): void {
    const stale = [...this.#topics()].filter((key) => key.startsWith(word));
    for (const key of stale) this.#topics().delete(key);
    if (stale.length > 0) this.#save();
  }

  #keyOf(topic: string): string {
    return `${topic}\n${this.#listener}`;
  }

  #file(part: Part): string {
    return join(this.#folder, `${this.#id}.${part}.json`);
  }

  #topics(): Set<string> {
    if (!this.#told) {
      const topics = this.read('told')?.topics;
      this.#told = new Set(Array.isArray(topics) ? topics.map(String) : []);
    }
    return this.#told;
  }

  #save(): void {
    this.write('told', { topics: [...this.#topics()].slice(-MAX_TOLD) });
  }

  #prune(): void {
    const newestFirst = readdirSync(this.#folder)
      .filter((name) => !name.startsWith(`${this.#id}.`))
      .map((name) => join(this.#folder, name))
      .map((file) => ({ file, time: statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0 }))
      .sort((a, b) => b.time - a.time);
    const stale = newestFirst.filter(({ time }, rank) => rank >= MAX_FILES - 2 || Date.now() - time > MAX_AGE);
    for (const { file } of stale) rmSync(file, { force: true, recursive: true });
  }
}

/** What a finding says, as topics. It is news if any is: a shorter list of omitted partners is not. */
export function topicsOf(word: string, { path, omissions }: Assessment): string[] {
  const omitted = omissions.map(({ action, path, waived }) => `\n${waived === undefined ? action : 'waived'} ${path}`);
  return ['', ...omitted].map((detail) => `${word} ${path}${detail}`);
}

export function isNews(session: Session, word: string, finding: Assessment): boolean {
  return !topicsOf(word, finding).every((topic) => session.wasTold(topic));
}
