// A model's second opinion on a diff. It reads the gate's decision and never changes it.
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { namesOf } from '../change/change-set.js';
import { markCosmetic } from '../change/edit.js';
import { assessByArtifact, openGate } from '../check/open.js';
import { patchTarget } from '../check/target.js';
import { decodeText } from '../files/decode.js';
import { PACKAGE_NAME } from '../files/package.js';
import type { Action } from '../gate/findings.js';
import {
  chooseDestination,
  type Destination,
  type DestinationOptions,
  keyFor,
  keysIn,
  withoutKeys,
} from './provider.js';
import { type Opinion, opinionIn, type Reply } from './reply.js';
import { findingsOf, requestFor } from './request.js';
import { post } from './transport.js';
import { Unavailable } from './unavailable.js';
import { type Withheld, withholdFromDiff, withholdFromFindings } from './withhold.js';

export const MAX_DIFF_BYTES = 300_000;
const RECEIPT_FORMAT_VERSION = 1;
/** By this start a later run knows a receipt that it may replace. */
export const RECEIPT_MARK = `{\n  "formatVersion": ${RECEIPT_FORMAT_VERSION},\n  "createdAt": `;

/** A review that is ready to send. */
export interface Review {
  destination: Destination;
  diff: { sha256: string; paths: string[] };
  gateAction: Action;
  request: object;
  withheld: Withheld[];
  receiptFolder: string;
}

export type Outcome =
  ({ verdict: 'PASS' | 'CONCERNS' } & Omit<Opinion, 'verdict'>) | { verdict: 'UNAVAILABLE'; cause: string };

export interface Receipt extends Destination, Pick<Review, 'diff' | 'gateAction' | 'request' | 'withheld'> {
  formatVersion: number;
  createdAt: string;
  response: Reply | null;
  outcome: Outcome;
}

export async function prepareReview(cwd: string, bytes: Uint8Array, options: DestinationOptions): Promise<Review> {
  const destination = chooseDestination(options, process.env);
  const diff = decodeText(bytes);
  const gate = await openGate(cwd);
  const { change, outside = [] } = await patchTarget(gate, diff);
  if (outside.length > 0)
    throw new Unavailable(`The diff changes ${outside[0]}, outside this repository. Make it with git diff.`);
  const paths = change.files.flatMap(namesOf);
  if (paths.length === 0) throw new Unavailable('The input changes no file. Pipe in `git diff --no-color HEAD`.');
  await markCosmetic(change.files);
  const decision = assessByArtifact(gate, change);
  const [sentDiff, inDiff] = await withholdFromDiff(diff, keysIn(process.env));
  const [findings, inFindings] = await withholdFromFindings(findingsOf(gate, decision), keysIn(process.env));
  return {
    destination,
    diff: { sha256: createHash('sha256').update(bytes).digest('hex'), paths },
    gateAction: decision.action,
    request: requestFor(destination.model, sentDiff, findings),
    withheld: [...inDiff, ...inFindings],
    receiptFolder: join(gate.tree.commonDir, PACKAGE_NAME, 'reviews'),
  };
}

async function exchange(sent: Promise<Reply>): Promise<Pick<Receipt, 'response' | 'outcome'>> {
  let response: Reply | null = null;
  try {
    response = await sent;
    const { verdict, summary, concerns } = opinionIn(response);
    return { response, outcome: { verdict: verdict === 'pass' ? 'PASS' : 'CONCERNS', summary, concerns } };
  } catch (error) {
    if (!(error instanceof Unavailable)) throw error;
    return { response, outcome: { verdict: 'UNAVAILABLE', cause: error.message } };
  }
}

/** Whatever comes of a request, there is a receipt for it. Without a key nothing is sent, and this throws. */
export async function sendReview(review: Review, seconds: number): Promise<Receipt> {
  const { destination, diff, gateAction, request, withheld } = review;
  const key = keyFor(destination, process.env);
  const stamp = { formatVersion: RECEIPT_FORMAT_VERSION, createdAt: new Date().toISOString() };
  const result = await exchange(post({ endpoint: destination.endpoint, key, body: JSON.stringify(request), seconds }));
  return withoutKeys({ ...stamp, ...destination, diff, gateAction, request, withheld, ...result }, process.env);
}

export function receiptFile({ receiptFolder }: Review, { createdAt, diff }: Receipt): string {
  return join(receiptFolder, `${createdAt.replace(/[:.]/g, '-')}-${diff.sha256.slice(0, 12)}.json`);
}
