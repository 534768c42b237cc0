import { CLIENTS, type Client, type ClientName } from '../clients.js';
import { atTool } from './at-tool.js';
import { type HookEvent, parseEvent } from './event.js';
import type { Recheck } from './judge-edit.js';
import { orNoDetermination, type Reply, wireFormat } from './reply.js';

/** Loads the answers to the other events, from outside this bundle. */
export type LoadRest = () => Promise<{ atStartOrStop(event: HookEvent): Promise<Reply>; recheck: Recheck }>;

async function replyTo(event: HookEvent, client: Client, loadRest: LoadRest): Promise<Reply> {
  if (event.moment === undefined) return {};
  if (event.moment === 'before-tool' || event.moment === 'after-edit')
    return atTool(event, client, async (gate, change) => (await loadRest()).recheck(gate, change));
  return (await loadRest()).atStartOrStop(event);
}

/** A client's event in, the hook's output out. It never throws: every failure is told as "no determination". */
export async function answerHook(
  client: ClientName,
  readEvent: () => Uint8Array,
  loadRest: LoadRest,
): Promise<string | undefined> {
  let event: HookEvent | undefined;
  const reply = await orNoDetermination(() => {
    event = parseEvent(readEvent());
    return replyTo(event, CLIENTS[client], loadRest);
  });
  return wireFormat(event ?? { name: 'PreToolUse', moment: 'before-tool' }, reply);
}
