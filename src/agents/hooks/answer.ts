import { CLIENTS, type Client, type ClientName, senderOf } from '../clients/index.js';
import { atTool } from './at-tool.js';
import { type HookEvent, parsePayload } from './event.js';
import type { Recheck } from './judge-edit.js';
import { isRepeat } from './repeats.js';
import { orNoDetermination, type Reply, wordsOf } from './reply.js';

/** Loads the answers to the other events, from outside this bundle. */
export type LoadRest = () => Promise<{ atStartOrStop(event: HookEvent): Promise<Reply>; recheck: Recheck }>;

async function replyTo(event: HookEvent, client: Client, loadRest: LoadRest): Promise<Reply> {
  if (event.moment === 'before-tool' || event.moment === 'after-edit')
    return atTool(event, client, async (gate, change) => (await loadRest()).recheck(gate, change));
  return (await loadRest()).atStartOrStop(event);
}

/** A client's event in, the hook's output out. It never throws: every failure is told as "no determination". */
export async function answerHook(
  named: ClientName,
  readEvent: () => Uint8Array,
  loadRest: LoadRest,
): Promise<string | undefined> {
  let client = CLIENTS[named];
  let event: Pick<HookEvent, 'name' | 'moment'> = { name: 'PreToolUse', moment: 'before-tool' };
  const reply = await orNoDetermination(async () => {
    const bytes = readEvent();
    const payload = parsePayload(bytes);
    client = senderOf(payload, client);
    const whole = client.eventOf(payload);
    event = whole;
    return whole.moment === undefined || isRepeat(whole, bytes) ? {} : replyTo(whole, client, loadRest);
  });
  const output = client.outputOf(event, wordsOf(event, reply));
  return output && JSON.stringify(output);
}
