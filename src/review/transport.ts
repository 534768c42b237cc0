// The only code of this package that uses the network.
import { setTimeout as sleep } from 'node:timers/promises';
import pRetry from 'p-retry';
import { messageOf, systemCode } from '../model/errors.js';
import { counted } from '../model/text.js';
import { isOutOfFunds, type Reply } from './reply.js';
import { Unavailable } from './unavailable.js';

const MAX_ATTEMPTS = 3;
const PAUSE_MS = { first: 250, longest: 1000 };
const MAX_REPLY_BYTES = 2_000_000;

interface Post {
  endpoint: string;
  key: string;
  body: string;
  /** For all attempts together. */
  seconds: number;
}

/** A failure that another attempt may not meet. It has no reply where the connection failed. */
class Setback extends Error {
  constructor(
    message: string,
    readonly reply?: Reply,
    readonly retryAfterMs?: number,
  ) {
    super(message);
  }
}

async function textOf({ body }: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
    size += chunk.length;
    if (size > MAX_REPLY_BYTES) {
      throw new Unavailable(`The reply is over ${counted(MAX_REPLY_BYTES, 'byte')}. Check --base-url.`);
    }
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

/** Retry-After holds seconds or a date. OpenAI gives the same more exactly in a header of its own. */
function retryAfterMs(headers: Headers): number | undefined {
  const exact = Number.parseFloat(headers.get('retry-after-ms') ?? '');
  if (exact >= 0) return exact;
  const header = headers.get('retry-after');
  if (!header) return undefined;
  const wait = /^\d+(?:\.\d+)?$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return Number.isNaN(wait) ? undefined : Math.max(0, wait);
}

function mayPass(reply: Reply, headers: Headers): boolean {
  const { status } = reply;
  const advice = headers.get('x-should-retry');
  if (advice === 'true' || advice === 'false') return advice === 'true' && status >= 400;
  return ([408, 409, 429].includes(status) || status >= 500) && !isOutOfFunds(reply);
}

async function attempt({ endpoint, key, body, seconds }: Post, signal: AbortSignal): Promise<Reply> {
  const headers = { authorization: `Bearer ${key}`, 'content-type': 'application/json' };
  let response: Response;
  let reply: Reply;
  try {
    response = await fetch(endpoint, { method: 'POST', headers, body, signal, redirect: 'manual' });
    reply = { status: response.status, body: await textOf(response) };
  } catch (error) {
    if (error instanceof Unavailable) throw error;
    if (signal.aborted) throw new Unavailable(`It timed out after ${counted(seconds, 'second')}. Raise --timeout.`);
    const cause = (error as Error).cause ?? error;
    throw new Setback(messageOf(cause) || (systemCode(cause) ?? 'no connection'));
  }
  if (!mayPass(reply, response.headers)) return reply;
  throw new Setback(`HTTP ${reply.status}`, reply, retryAfterMs(response.headers));
}

/** The last reply, whatever its status. */
export async function post(request: Post): Promise<Reply> {
  const deadline = Date.now() + request.seconds * 1000;
  const signal = AbortSignal.timeout(request.seconds * 1000);
  try {
    return await pRetry(() => attempt(request, signal), {
      retries: MAX_ATTEMPTS - 1,
      minTimeout: PAUSE_MS.first,
      maxTimeout: PAUSE_MS.longest,
      randomize: true,
      // The wait that a provider asks for comes on top of the usual pause.
      shouldRetry: ({ error }) =>
        error instanceof Setback &&
        Date.now() + (error.retryAfterMs ?? 0) + PAUSE_MS.longest < deadline &&
        sleep(error.retryAfterMs ?? 0, true),
    });
  } catch (error) {
    if (!(error instanceof Setback)) throw error;
    if (error.reply) return error.reply;
    throw new Unavailable(`Could not reach ${request.endpoint}: ${error.message}. Check the network.`);
  }
}
