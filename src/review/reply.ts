import * as z from 'zod/mini';
import { isRecord } from '../model/json.js';
import { Unavailable } from './unavailable.js';

/** What came back over HTTP. The body stays text, exactly as it was received. */
export interface Reply {
  status: number;
  body: string;
}

const errorModel = z.object({
  error: z.object({ message: z.optional(z.string()), code: z.optional(z.unknown()), type: z.optional(z.unknown()) }),
});
const partModel = z.object({ type: z.string(), text: z.optional(z.string()), refusal: z.optional(z.string()) });
const responseModel = z.object({
  status: z.optional(z.string()),
  incomplete_details: z.optional(z.unknown()),
  output: z.array(z.object({ type: z.string(), phase: z.nullish(z.string()), content: z.nullish(z.array(partModel)) })),
});
const opinionModel = z.object({
  verdict: z.enum(['pass', 'concerns']),
  summary: z.string(),
  concerns: z.array(z.object({ path: z.string(), concern: z.string() })),
});

export type Opinion = z.infer<typeof opinionModel>;

const OUT_OF_FUNDS = /insufficient_quota|credit_balance|spend_limit|usage_limit/;
const REMEDIES: Record<number, string> = {
  400: 'Check that --model names a model with structured outputs.',
  401: 'Check the key.',
  402: "Check the account's credit and limits.",
  403: 'Check that the key may use this model.',
  404: 'Check --model and --base-url.',
  413: 'The diff is too large for this model: review it in parts, or choose another --model.',
};

function read<Model extends z.ZodMiniType>(model: Model, text: string): z.infer<Model> | undefined {
  try {
    return model.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** OpenAI answers 429 both to haste and to an empty account; waiting mends only the first. */
export function isOutOfFunds({ body }: Reply): boolean {
  const error = read(errorModel, body)?.error;
  return [error?.code, error?.type].some((word) => typeof word === 'string' && OUT_OF_FUNDS.test(word));
}

function requireSuccess(reply: Reply): void {
  const { status, body } = reply;
  // OpenRouter reports a failure that comes after the model has started inside a 200.
  const error = read(errorModel, body)?.error;
  if (status < 300 && !error) return;
  if (status >= 300 && status < 400) {
    throw new Unavailable(`The endpoint redirects (HTTP ${status}), which is never followed. Check --base-url.`);
  }
  const said = error?.message ? `: ${error.message.replace(/\.$/, '')}` : '';
  const meant = error?.code === 'context_length_exceeded' ? 413 : status;
  const remedy = REMEDIES[isOutOfFunds(reply) ? 402 : meant] ?? 'Try again later.';
  throw new Unavailable(`The provider reported an error (HTTP ${status})${said}. ${remedy}`);
}

function answerIn(body: string): string {
  const response = read(responseModel, body);
  if (!response) throw new Unavailable('The reply is malformed: it is not from a Responses API. Check --base-url.');
  const { status = 'completed', incomplete_details: details, output } = response;
  const messages = output.filter(({ type }) => type === 'message');
  const refusal = messages.flatMap(({ content }) => content ?? []).find(({ type }) => type === 'refusal');
  if (refusal) throw new Unavailable(`The model refused: "${refusal.refusal ?? ''}". Try another --model.`);
  if (status !== 'completed') {
    const reason = isRecord(details) && typeof details.reason === 'string' ? ` (${details.reason})` : '';
    throw new Unavailable(`The response is ${status}${reason}. Try a smaller diff or another --model.`);
  }
  // A model may think aloud before it answers.
  const final = messages.filter(({ phase }) => phase === 'final_answer');
  const answers = final.length > 0 ? final : messages.filter(({ phase }) => phase !== 'commentary');
  return answers
    .flatMap(({ content }) => content ?? [])
    .map(({ type, text }) => (type === 'output_text' && text) || '')
    .join('');
}

export function opinionIn(reply: Reply): Opinion {
  requireSuccess(reply);
  // Models without structured outputs tend to put their JSON in a code fence.
  const answer = answerIn(reply.body)
    .trim()
    .replace(/^```(?:json)?\n(.*)\n```$/s, '$1');
  const opinion = read(opinionModel, answer);
  if (!opinion) throw new Unavailable('The reply is malformed: it holds no verdict. Try again, or another --model.');
  return opinion.concerns.length > 0 ? { ...opinion, verdict: 'concerns' } : opinion;
}
