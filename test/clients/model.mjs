// A model that follows a script, on loopback, in the wire formats of all three providers.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

/** A step is words to say, or `{ tool, input }`. */
const isWords = (step) => typeof step === 'string';

function openai(step, id) {
  const call = isWords(step.input)
    ? { type: 'custom_tool_call', input: step.input }
    : { type: 'function_call', arguments: JSON.stringify(step.input) };
  const item = isWords(step)
    ? { type: 'message', id, role: 'assistant', content: [{ type: 'output_text', text: step }] }
    : { ...call, name: step.tool, namespace: step.namespace, call_id: id };
  return [
    { type: 'response.created', response: { id } },
    { type: 'response.output_item.done', item },
    { type: 'response.completed', response: { id, output: [item] } },
  ];
}

function anthropic(step, id, { model }) {
  const usage = { input_tokens: 1, output_tokens: 1 };
  const [content_block, delta, stop_reason] = isWords(step)
    ? [{ type: 'text', text: '' }, { type: 'text_delta', text: step }, 'end_turn']
    : [
        { type: 'tool_use', id, name: step.tool, input: {} },
        { type: 'input_json_delta', partial_json: JSON.stringify(step.input) },
        'tool_use',
      ];
  return [
    { type: 'message_start', message: { id, model, usage, type: 'message', role: 'assistant', content: [] } },
    { type: 'content_block_start', index: 0, content_block },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason }, usage },
    { type: 'message_stop' },
  ];
}

function google(step) {
  const part = isWords(step) ? { text: step } : { functionCall: { name: step.tool, args: step.input } };
  return [{ candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }] }];
}

const PROVIDERS = [
  { route: /\/responses$/, events: openai, conversation: 'input' },
  { route: /\/messages$/, events: anthropic, conversation: 'messages' },
  { route: /:streamGenerateContent$/, events: google, conversation: 'contents' },
];

/**
 * Each turn of the model takes the next of `steps`, or says "Done." once there is none. A step may be a function, which
 * is awaited. `heard[n]` is the conversation that the model had before its step n, as JSON.
 */
export async function scriptedModel(t, steps) {
  const [heard, bodies] = [[], []];
  const server = createServer(async (request, response) => {
    const provider = PROVIDERS.find(({ route }) => route.test(request.url.split('?')[0]));
    if (!provider || request.method !== 'POST') return response.writeHead(404).end('{}');
    const body = await json(request);
    // Claude Code also asks for titles and the like, with no tools on offer.
    const isTurn = provider.events !== anthropic || body.tools?.length > 0;
    const next = isTurn ? steps[heard.length] : undefined;
    if (isTurn) bodies.push(body);
    if (isTurn) heard.push(JSON.stringify(body[provider.conversation]));
    const step = (typeof next === 'function' ? await next() : next) ?? 'Done.';
    const events = provider.events(step, `step_${heard.length}`, body);
    const framed = events.map(
      (event) => `${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`,
    );
    response.writeHead(200, { 'content-type': 'text/event-stream' }).end(framed.join(''));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, heard, bodies };
}
