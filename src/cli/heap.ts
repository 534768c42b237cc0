import { setFlagsFromString } from 'node:v8';

/**
 * V8 lets a heap grow to four times what is alive before it collects. That is slack where hundreds of megabytes are.
 * The flag is put back, since compiled code is cached for one set of flags.
 */
export async function withTightHeap<T>(work: () => Promise<T>): Promise<T> {
  setFlagsFromString('--heap-growing-percent=35');
  try {
    return await work();
  } finally {
    setFlagsFromString('--heap-growing-percent=0');
  }
}
