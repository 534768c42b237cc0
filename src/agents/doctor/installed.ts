// The hooks of ours that a client would run, by its configuration.
import { PACKAGE_NAME } from '../../files/package.js';
import { type Client, type Hook, MOMENTS, type Moment } from '../clients.js';
import { fromConfig } from '../install/config-file.js';
import { installedHooks } from '../install/hooks-config.js';

export interface RunnableHook {
  event: Hook['event'];
  command: string;
}

export type TrialHooks = Record<'start' | 'edit' | 'stop', RunnableHook>;

export function reinstall({ name }: Client): string {
  return `Run \`${PACKAGE_NAME} install ${name}\``;
}

function matches(matcher: unknown, name: string | undefined): boolean {
  return name === undefined || typeof matcher !== 'string' || matcher === '*' || new RegExp(matcher).test(name);
}

/** The command that `file` gives for an event about `subject`, which is a tool or a session's source. */
export function commandIn(
  root: string,
  file: string,
  client: Client,
  event: Hook['event'],
  subject?: string,
): string | undefined {
  return fromConfig(root, file, (text) =>
    installedHooks(text, client, event).find(({ matcher }) => matches(matcher, subject)),
  )?.command;
}

export function hasHooks(root: string, client: Client): boolean {
  const { hooksFile, hooks } = client;
  const mentionsUs = fromConfig(root, hooksFile, (text) => text.includes(PACKAGE_NAME));
  return mentionsUs && hooks.some(({ event }) => commandIn(root, hooksFile, client, event) !== undefined);
}

export function trialHooks(root: string, client: Client): TrialHooks {
  const find = (moment: Moment, subject?: string): RunnableHook => {
    const [{ event }] = client.hooks.filter((hook) => MOMENTS[hook.event] === moment);
    const command = commandIn(root, client.hooksFile, client, event, subject);
    if (command !== undefined) return { event, command };
    const scope = subject === undefined ? '' : ` that matches ${subject}`;
    throw new Error(
      `${client.hooksFile} has no ${event} hook of ours${scope}. Mend its matcher, if any. ${reinstall(client)}.`,
    );
  };
  return {
    start: find('start', 'startup'),
    edit: find(client.editsManyFiles ? 'before-tool' : 'after-edit', client.editTools[0]),
    stop: find('stop'),
  };
}
