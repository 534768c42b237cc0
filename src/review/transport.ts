// The only code of this package that uses the network.
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, systemCode } from '../model/errors.js';
import { counted } from '../model/text.js';
import { isOutOfFunds, type Reply } from './reply.js';
import { Unavailable } from './unavailable.js';

const MAX_ATTEMPTS = 3;
const FIRST_PAUSE_MS = 500;
const MAX_REPLY_BYTES = 2_000_000;

interface Post {
  endpoint: string;
  key: string;
  body: string;
  /** For all attempts together. */
  seconds: number;
}

type Attempt = { reply: Reply; retryAfterMs?: number; shouldRetry: string | null } | { failure: string };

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

async function attempt({ endpoint, key, body, seconds }: Post, signal: AbortSignal): Promise<Attempt> {
  const headers = { authorization: `Bearer ${key}`, 'content-type': 'application/json' };
  try {
    const response = await fetch(endpoint, { method: 'POST', headers, body, signal, redirect: 'manual' });
    const reply = { status: response.status, body: await textOf(response) };
    return { reply, retryAfterMs: retryAfterMs(response.headers), shouldRetry: response.headers.get('x-should-retry') };
  } catch (error) {
    if (error instanceof Unavailable) throw error;
    if (signal.aborted) throw new Unavailable(`It timed out after ${counted(seconds, 'second')}. Raise --timeout.`);
    const cause = (error as Error).cause ?? error;
    return { failure: messageOf(cause) || (systemCode(cause) ?? 'no connection') };
  }
}

/** How long to wait before another attempt; forever when another would end the same way. */
function pauseAfter(outcome: Attempt, attempts: number): number {
  if (attempts >= MAX_ATTEMPTS) return Number.POSITIVE_INFINITY;
  const backOff = FIRST_PAUSE_MS * 2 ** (attempts - 1) * (1 - Math.random() / 4);
  if ('failure' in outcome) return backOff;
  const { status } = outcome.reply;
  const passing = ([408, 409, 429].includes(status) || status >= 500) && !isOutOfFunds(outcome.reply);
  const isAsked = outcome.shouldRetry === 'true' && status >= 400;
  return isAsked || (passing && outcome.shouldRetry !== 'false')
    ? (outcome.retryAfterMs ?? backOff)
    : Number.POSITIVE_INFINITY;
}

/** The last reply, whatever its status. */
export async function post(request: Post): Promise<Reply> {
  const deadline = Date.now() + request.seconds * 1000;
  const signal = AbortSignal.timeout(request.seconds * 1000);
  for (let attempts = 1; ; attempts++) {
    const outcome = await attempt(request, signal);
    const pause = pauseAfter(outcome, attempts);
    if (Date.now() + pause < deadline) await sleep(pause);
    else if ('reply' in outcome) return outcome.reply;
    else throw new Unavailable(`Could not reach ${request.endpoint}: ${outcome.failure}. Check the network.`);
  }
}
