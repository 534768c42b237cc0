import { resolve } from 'node:path';
import { writeAtomically } from '../../files/write.js';
import { MinerError } from '../../model/errors.js';
import { counted, plainText } from '../../model/text.js';
import type { DestinationOptions } from '../../review/provider.js';
import {
  MAX_DIFF_BYTES,
  type Outcome,
  prepareReview,
  RECEIPT_MARK,
  type Receipt,
  type Review,
  receiptFile,
  sendReview,
} from '../../review/review.js';
import { Unavailable } from '../../review/unavailable.js';
import type { Withheld } from '../../review/withhold.js';
import { readPiped } from '../input.js';
import { EXIT, type ExitCode, print, printFailure, printJson, warn } from '../output.js';
import { requireReplaceable } from '../replaceable.js';

const MAX_SHOWN = 2000;
/** Node's fetch waits no longer than this for an answer to begin. */
const MAX_SECONDS = 300;
const RECEIPT = { kind: 'a receipt', mark: RECEIPT_MARK, remedy: 'Give --receipt the name of a new file.' };

interface ReviewOptions extends DestinationOptions {
  timeout: number;
  receipt?: string;
  dryRun?: boolean;
  json?: boolean;
}

function outcomeLines(outcome: Outcome): string[] {
  if (outcome.verdict === 'UNAVAILABLE') return [`UNAVAILABLE: ${plainText(outcome.cause, MAX_SHOWN)}`];
  return [
    `${outcome.verdict}: a model's opinion, which is advisory and is not approval.`,
    `  Summary: ${plainText(outcome.summary, MAX_SHOWN)}`,
    ...outcome.concerns.map(({ path, concern }) => `  Concern: ${plainText(`${path}: ${concern}`, MAX_SHOWN)}`),
  ];
}

function describeWithheld({ path, kind, lines }: Withheld): string {
  if (lines.length === 0) return `Withheld from the gate's findings: ${kind}.`;
  const place = `${counted(lines.length, 'line')}, from line ${lines[0]} of the diff`;
  return `Withheld${path === null ? '' : ` from ${plainText(path, MAX_SHOWN)}`}: ${kind} (${place}).`;
}

function printReceipt(receipt: Receipt, file: string | null, json: boolean | undefined): void {
  const { outcome, provider, model, gateAction, diff, withheld } = receipt;
  if (json) {
    printJson({ ...outcome, provider, model, gateAction, diff, withheld, receipt: file });
    return;
  }
  for (const line of outcomeLines(outcome)) print(line);
  print(`Asked ${model} through ${provider}. The gate's action is unchanged: ${gateAction}.`);
  if (file) print(`Receipt: ${file}`);
}

async function ask(review: Review, options: ReviewOptions): Promise<ExitCode> {
  if (options.receipt) requireReplaceable(resolve(options.receipt), RECEIPT);
  const receipt = await sendReview(review, options.timeout);
  const file = options.receipt ? resolve(options.receipt) : receiptFile(review, receipt);
  // An opinion that was paid for is shown even if its receipt cannot be kept.
  const kept = await writeAtomically(file, `${JSON.stringify(receipt, null, 2)}\n`).then(() => file, printFailure);
  printReceipt(receipt, kept ?? null, options.json);
  return kept && receipt.outcome.verdict !== 'UNAVAILABLE' ? EXIT.nothingToReport : EXIT.couldNotRun;
}

async function review(options: ReviewOptions): Promise<ExitCode> {
  if (options.timeout > MAX_SECONDS) throw new Unavailable(`--timeout is over ${MAX_SECONDS} seconds. Lower it.`);
  const diff = await readPiped(MAX_DIFF_BYTES, 'git diff HEAD | workspace-miner review --diff-stdin');
  if (!diff) throw new Unavailable(`The diff is over ${counted(MAX_DIFF_BYTES, 'byte')}. Review it in parts.`);
  const prepared = await prepareReview(process.cwd(), diff, options);
  warn(...prepared.withheld.map(describeWithheld));
  if (!options.dryRun) return ask(prepared, options);
  warn(`Nothing was sent. This request would go to ${prepared.destination.endpoint}.`);
  printJson(prepared.request);
  return EXIT.nothingToReport;
}

export async function run(options: ReviewOptions): Promise<ExitCode> {
  try {
    return await review(options);
  } catch (error) {
    if (!(error instanceof Unavailable || error instanceof MinerError)) throw error;
    const outcome: Outcome = { verdict: 'UNAVAILABLE', cause: error.message };
    if (options.json) printJson(outcome);
    else print(...outcomeLines(outcome));
    return EXIT.couldNotRun;
  }
}
