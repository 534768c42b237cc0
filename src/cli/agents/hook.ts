// Uses the file descriptors directly: process.stdin and process.stdout load Node's streams, which a hook can spare.
import { readSync, writeSync } from 'node:fs';
import { CLIENTS, type ClientName } from '../../agents/clients/index.js';
import { answerHook, type LoadRest } from '../../agents/hooks/answer.js';
import { MAX_EVENT_BYTES } from '../../agents/hooks/event.js';
import { systemCode } from '../../model/errors.js';
import { EXIT, type ExitCode } from '../output.js';

/** The bytes moved, or 0 at the end. A pipe that the client made non-blocking is waited for. */
function patiently(move: () => number): number {
  for (;;) {
    try {
      return move();
    } catch (error) {
      if (systemCode(error) === 'EOF' || systemCode(error) === 'EPIPE') return 0;
      if (systemCode(error) !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
    }
  }
}

/** Reads to the end, since a client takes a broken pipe for a failed hook, but keeps little more than the limit. */
function readInput(): Buffer {
  const chunks: Buffer[] = [];
  const chunk = Buffer.allocUnsafe(1 << 16);
  for (let total = 0; ; ) {
    const size = patiently(() => readSync(0, chunk));
    if (size === 0) return Buffer.concat(chunks);
    if (total <= MAX_EVENT_BYTES) chunks.push(Buffer.from(chunk.subarray(0, size)));
    total += size;
  }
}

function writeOutput(bytes: Buffer): void {
  const size = patiently(() => writeSync(1, bytes));
  if (size > 0 && size < bytes.length) writeOutput(bytes.subarray(size));
}

export function isClient(name: string): name is ClientName {
  return Object.hasOwn(CLIENTS, name);
}

/** Always exits 0: the clients read the verdict from the output, and may take any other status as an order to block. */
export async function run(client: ClientName, loadRest: LoadRest): Promise<ExitCode> {
  const output = await answerHook(client, readInput, loadRest);
  if (output !== undefined) writeOutput(Buffer.from(`${output}\n`));
  return EXIT.nothingToReport;
}
