// Each thread reads one file at a time, synchronously, into one buffer: many times faster than promises for small files.
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { onDisk } from '../../files/names.js';
import { packageFile } from '../../files/package.js';
import { fileState, type State } from './state.js';

const MAX_THREADS = 4;
/** Fewer files than this are hashed before another thread has started. */
const FILES_PER_THREAD = 4000;
const BATCH_SIZE = 128;

interface HashingJob {
  root: string;
  paths: string[];
  /** Shared among the threads: the position of the first path that none has claimed. */
  cursor: Int32Array;
}

interface Batch {
  start: number;
  states: (State | undefined)[];
}

/** Claims and hashes batches until none is left. */
export function hashShare({ root, paths, cursor }: HashingJob): Batch[] {
  const batches: Batch[] = [];
  for (;;) {
    const start = Atomics.add(cursor, 0, BATCH_SIZE);
    if (start >= paths.length) return batches;
    batches.push({
      start,
      states: paths.slice(start, start + BATCH_SIZE).map((path) => fileState(onDisk(root, path))),
    });
  }
}

function hashInWorker(job: HashingJob): Promise<Batch[]> {
  return new Promise((resolve, reject) => {
    new Worker(packageFile('dist/hashing-worker.mjs'), { workerData: job }).on('message', resolve).on('error', reject);
  });
}

/** The states of regular files, in the order of `paths`. */
export async function hashFiles(root: string, paths: string[]): Promise<(State | undefined)[]> {
  const job = { root, paths, cursor: new Int32Array(new SharedArrayBuffer(4)) };
  const threads = Math.min(MAX_THREADS, availableParallelism(), Math.ceil(paths.length / FILES_PER_THREAD));
  const workers = Array.from({ length: threads - 1 }, () => hashInWorker(job));
  const batches = [hashShare(job), ...(await Promise.all(workers))].flat();
  return batches.sort((a, b) => a.start - b.start).flatMap(({ states }) => states);
}
