import { randomUUID } from 'node:crypto';
import type { Socket } from 'node:net';
import { damagedHistory } from './engine.js';
import { type GitOptions, startGit } from './process.js';

const DIFF_TREE = 'diff-tree --stdin -r --raw -z --root --always --no-renames --no-abbrev --ignore-submodules=none';

/**
 * One `diff-tree`, kept for batch after batch: a new process would spend a third of its time growing its caches.
 * It echoes a line that is no id, and flushes, which marks the end of a batch.
 */
export class Differ {
  readonly #git: ReturnType<typeof startGit>;
  readonly #output: AsyncIterator<string> | undefined;
  readonly #marker = `/${randomUUID()}\n`;

  constructor(options: GitOptions) {
    this.#git = startGit(DIFF_TREE.split(' '), options);
    this.#output = this.#git.child.stdout?.setEncoding('latin1')[Symbol.asyncIterator]();
  }

  /** The output for these ids, one a line, with a character for each byte. Only one call may be under way. */
  async diff(ids: string): Promise<string> {
    const { child, finished } = this.#git;
    if (child.pid === undefined) await finished();
    this.#keepNodeAlive('ref');
    child.stdin.write(ids + this.#marker);
    let output = '';
    for (let tail = ''; tail !== this.#marker; ) {
      const next = await this.#output?.next();
      if (!next || next.done) {
        await finished();
        throw damagedHistory('git diff-tree ended early');
      }
      output += next.value;
      tail = (tail + next.value.slice(-this.#marker.length)).slice(-this.#marker.length);
    }
    this.#keepNodeAlive('unref');
    return output.slice(0, -this.#marker.length);
  }

  close(): void {
    this.#git.child.stdin?.end();
  }

  /** An idle process must not hold up a program that has dropped its stream. It ends when its input closes. */
  #keepNodeAlive(how: 'ref' | 'unref'): void {
    const { child } = this.#git;
    child[how]();
    for (const pipe of [child.stdin, child.stdout, child.stderr]) (pipe as Socket)[how]();
  }
}
