import { expect, test } from 'vitest';
import { opinionIn } from '../../src/review/reply.js';
import { post } from '../../src/review/transport.js';
import { failing, PASS, responding, saying, serve } from './server.js';

const hangUp = (response) => response.destroy();

async function ask({ baseUrl }, seconds = 60) {
  return opinionIn(await post({ endpoint: `${baseUrl}/responses`, key: 'made-up-key', body: '{}', seconds }));
}

test.each([
  ['a rate limit', failing(429, { code: 'rate_limit_exceeded' })],
  ['an outage', { status: 502, body: '<html>', headers: { 'retry-after': 'Mon, 06 Jan 2025 12:00:00 GMT' } }],
  ['a dropped connection', hangUp],
  ['a failure that the provider says will pass', failing(400, {}, { 'x-should-retry': 'true', 'retry-after': '0' })],
  ['a short wait, given in milliseconds', failing(429, {}, { 'retry-after': '3600', 'retry-after-ms': '5' })],
])('%s is tried again', async (_, answer) => {
  const server = await serve(answer, saying(PASS));
  expect(await ask(server)).toEqual(PASS);
  expect(server.requests).toHaveLength(2);
});

test.each([
  ['a lasting outage', failing(503, { code: 503, message: 'No provider' }), /HTTP 503\): No provider/, 3],
  ['a connection that always drops', hangUp, /Could not reach/, 3],
  ['a wrong key', failing(401, { message: 'Incorrect key' }), /Check the key/, 1],
  ['an empty account at OpenAI', failing(429, { type: 'insufficient_quota', code: null }), /credit/, 1],
  ['an empty account at OpenRouter', failing(402, { code: 402, message: 'Add funds' }), /credit/, 1],
  ['a wait beyond the time limit', failing(429, {}, { 'retry-after': '3600' }), /HTTP 429/, 1],
  ['a failure that the provider says will last', failing(500, {}, { 'x-should-retry': 'false' }), /HTTP 500/, 1],
  ['a body that is too large', { status: 413, body: '<html>' }, /diff is too large/, 1],
  ['a diff beyond the context', failing(400, { code: 'context_length_exceeded' }), /diff is too large/, 1],
  ['a redirect', { status: 307, headers: { location: '/elsewhere' } }, /redirects/, 1],
  ['an error inside a 200', saying(PASS, { status: 'failed', error: { message: 'Overloaded' } }), /Overloaded/, 1],
  ['a refusal', responding({ type: 'refusal', refusal: 'No.' }), /refused/, 1],
  [
    'an unfinished answer',
    saying(PASS, { status: 'incomplete', incomplete_details: { reason: 'max_output_tokens' } }),
    /incomplete \(max_output_tokens\)/,
    1,
  ],
  ['a web page', { body: '<html>' }, /malformed/, 1],
  ['no output', { body: { status: 'completed', output: [] } }, /malformed/, 1],
  ['prose', saying('PASS, looks fine'), /malformed/, 1],
  ['an unknown verdict', saying({ ...PASS, verdict: 'safe' }), /malformed/, 1],
  ['an endless reply', { body: 'x'.repeat(2_000_001) }, /over 2,000,000 bytes/, 1],
])('%s gives no opinion', async (_, answer, cause, requests) => {
  const server = await serve(answer);
  await expect(ask(server)).rejects.toThrow(cause);
  expect(server.requests).toHaveLength(requests);
});

test.each(['final_answer', undefined])('commentary before an answer of phase %s is passed over', async (phase) => {
  const message = (phase, text) => ({ type: 'message', phase, content: [{ type: 'output_text', text }] });
  const output = [message('commentary', 'I will read the diff.'), message(phase, JSON.stringify(PASS))];
  expect(await ask(await serve({ body: { output } }))).toEqual(PASS);
  await expect(ask(await serve({ body: { output: [message('commentary', JSON.stringify(PASS))] } }))).rejects.toThrow(
    /no verdict/,
  );
});

test('a reply that stalls times out', async () => {
  const server = await serve((response) => response.writeHead(200).write('{'));
  await expect(ask(server, 0.25)).rejects.toThrow(/timed out/);
});

test('JSON in a code fence is read, and a pass that lists concerns is no pass', async () => {
  const opinion = JSON.stringify({ ...PASS, concerns: [{ path: 'a', concern: 'A token edit.' }] });
  expect((await ask(await serve(saying(`\`\`\`json\n${opinion}\n\`\`\`\n`)))).verdict).toBe('concerns');
});
