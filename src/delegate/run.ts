// What is kept about a delegated run, in the git folder that the worktrees share.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { PACKAGE_NAME } from '../files/package.js';
import { readBounded } from '../files/read.js';
import { writeAtomically } from '../files/write.js';
import type { WorkTree } from '../git/locate.js';
import { MinerError, messageOf, systemCode } from '../model/errors.js';
import { plainText } from '../model/text.js';

const FORMAT_VERSION = 1;
const MAX_RECORD_BYTES = 20_000_000;
const NAME = /^\w[\w.-]{0,59}$/;

const questionModel = z.object({ text: z.string(), options: z.array(z.string()) });
const outcomeModel = z.object({
  state: z.enum(['running', 'asking', 'done', 'timed-out', 'interrupted', 'failed']),
  /** Why it failed. */
  cause: z.optional(z.string()),
  /** The last thing that Codex said. */
  message: z.optional(z.string()),
  questions: z.array(questionModel),
  /** What the hooks had for the person, and what they denied. */
  notices: z.array(z.string()),
});
const runModel = z.object({
  formatVersion: z.literal(FORMAT_VERSION),
  name: z.string(),
  task: z.string(),
  brief: z.string(),
  worktree: z.string(),
  base: z.string().check(z.regex(/^[0-9a-f]{40,64}$/)),
  /** What we put in the worktree, which is no part of the work. */
  supplied: z.array(z.string()),
  network: z.boolean(),
  model: z.optional(z.string()),
  thread: z.optional(z.string()),
  warnings: z.array(z.string()),
  outcome: outcomeModel,
});

export type Question = z.infer<typeof questionModel>;
export type Outcome = z.infer<typeof outcomeModel>;
export type Run = Omit<z.infer<typeof runModel>, 'formatVersion'>;

export const RUNNING: Outcome = { state: 'running', questions: [], notices: [] };

function runsFolder({ commonDir }: WorkTree): string {
  return join(commonDir, PACKAGE_NAME, 'delegated');
}

export class RunFolder {
  readonly name: string;
  readonly path: string;

  static all(tree: WorkTree): RunFolder[] {
    const names = existsSync(runsFolder(tree)) ? readdirSync(runsFolder(tree)).sort() : [];
    return names
      .flatMap((name) => (NAME.test(name) ? new RunFolder(tree, name) : []))
      .filter((one) => existsSync(one.file('run.json')));
  }

  constructor(tree: WorkTree, name: string) {
    if (!NAME.test(name)) {
      throw new MinerError(
        'BAD_ARGUMENT',
        `${plainText(name, 80)} cannot name a run.`,
        'Use up to 60 letters, digits, dots and dashes.',
      );
    }
    this.name = name;
    this.path = join(runsFolder(tree), name);
  }

  file(name: 'run.json' | 'baseline.json' | 'changes.patch' | 'owner'): string {
    return join(this.path, name);
  }

  create(): void {
    if (existsSync(this.file('run.json'))) {
      throw new MinerError('BAD_ARGUMENT', `There is a run named ${this.name} already.`, 'Choose another --name.');
    }
    try {
      mkdirSync(this.path, { recursive: true });
    } catch (cause) {
      throw new MinerError(
        'WRITE_FAILED',
        `Could not make ${this.path}: ${messageOf(cause)}.`,
        'Check the permissions of the git folder.',
      );
    }
  }

  /** A run whose process is gone was interrupted, though it could not say so. */
  read(): Run {
    const file = this.file('run.json');
    const bytes = readBounded(file, MAX_RECORD_BYTES, 'BAD_FILE');
    if (!bytes)
      throw new MinerError('BAD_ARGUMENT', `There is no run named ${this.name}.`, '`delegate status` lists them.');
    const run = parseRun(bytes.toString(), file);
    const isAbandoned = run.outcome.state === 'running' && this.#otherOwner() === undefined;
    return isAbandoned ? { ...run, outcome: { ...run.outcome, state: 'interrupted' } } : run;
  }

  write(run: Run): Promise<void> {
    return writeAtomically(
      this.file('run.json'),
      `${JSON.stringify({ formatVersion: FORMAT_VERSION, ...run }, null, 2)}\n`,
    );
  }

  delete(): void {
    rmSync(this.path, { recursive: true, force: true });
  }

  /** Runs `work` as the only process that drives or removes this run. */
  async owning<T>(work: () => Promise<T>): Promise<T> {
    const busy = (): MinerError =>
      new MinerError(
        'BAD_ARGUMENT',
        `${this.name} is running, in process ${this.#otherOwner()}.`,
        'Wait for it, or interrupt that process.',
      );
    if (this.#otherOwner() !== undefined) throw busy();
    if (existsSync(this.file('owner'))) rmSync(this.file('owner'), { force: true });
    try {
      writeFileSync(this.file('owner'), String(process.pid), { flag: 'wx' });
    } catch (error) {
      throw systemCode(error) === 'EEXIST' ? busy() : error;
    }
    try {
      return await work();
    } finally {
      rmSync(this.file('owner'), { force: true });
    }
  }

  #otherOwner(): number | undefined {
    let pid = 0;
    try {
      pid = Number(readFileSync(this.file('owner'), 'utf8'));
      return pid > 0 && pid !== process.pid && process.kill(pid, 0) ? pid : undefined;
    } catch (error) {
      return systemCode(error) === 'EPERM' ? pid : undefined;
    }
  }
}

function parseRun(text: string, file: string): Run {
  let stored: { formatVersion?: number } | undefined;
  try {
    stored = JSON.parse(text);
    const { formatVersion: _, ...run } = runModel.parse(stored);
    return run;
  } catch (cause) {
    if ((stored?.formatVersion ?? 0) > FORMAT_VERSION) {
      throw new MinerError('NEWER_FORMAT', `${file} has format ${stored?.formatVersion}.`, `Upgrade ${PACKAGE_NAME}.`);
    }
    const remedy = 'Its worktree is untouched, and `git worktree list` names it. Delete this folder to forget the run.';
    throw new MinerError('BAD_FILE', `${file} is damaged.`, remedy, { cause });
  }
}
