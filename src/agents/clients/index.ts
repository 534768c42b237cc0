import type { Payload } from '../hooks/event.js';
import { claude } from './claude.js';
import type { Client, Hook } from './client.js';
import { codex } from './codex/codex.js';
import { copilot } from './copilot.js';
import { cursor } from './cursor.js';
import { gemini } from './gemini.js';
import { opencode } from './opencode/opencode.js';

export type { Client, Hook };

export const CLIENTS = { codex, claude, gemini, copilot, cursor, opencode };
export type ClientName = keyof typeof CLIENTS;
export const CLIENT_NAMES = Object.keys(CLIENTS) as ClientName[];

/** Some clients also run the hooks in another's settings, so the payload decides, and not the hook's command. */
export function senderOf(payload: Payload, named: Client): Client {
  return [named, ...Object.values(CLIENTS)].find((client) => client.recognises?.(payload)) ?? named;
}

/** The hooks that check the work. The one on the prompt only helps, and an earlier release did not install it. */
export function checkingHooks({ hooks, moments }: Client): Hook[] {
  return hooks.filter(({ event }) => moments[event] !== 'prompt');
}

/** Every file of the project that can switch a client's hooks off. */
export function configurationFiles({ hooksFile, personalHooksFile, serverFile }: Client): string[] {
  return [...new Set([hooksFile, personalHooksFile ?? hooksFile, serverFile])];
}

/** The other clients that read their servers from the same file. */
export function sharersOf(client: Client): Client[] {
  return Object.values(CLIENTS).filter((other) => other !== client && other.serverFile === client.serverFile);
}
