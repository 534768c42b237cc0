// The hooks of ours that a client would run, by its configuration.
import { PACKAGE_NAME } from '../../files/package.js';
import type { Client } from '../clients/index.js';
import type { Moment } from '../hooks/event.js';
import { fromConfig } from '../install/config-file.js';
import { installedHooks } from '../install/hooks-config.js';

export interface RunnableHook {
  event: string;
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
  event: string,
  subject?: string,
): string | undefined {
  return fromConfig(root, file, (text) =>
    installedHooks(text, client, event).find(({ matcher }) => matches(matcher, subject)),
  )?.command;
}

export function trialHooks(root: string, client: Client): TrialHooks {
  const find = (moment: Moment, source?: string): RunnableHook => {
    const [{ event, tools }] = client.hooks.filter((hook) => client.moments[hook.event] === moment);
    const subject = source ?? tools?.[0];
    const command = commandIn(root, client.hooksFile, client, event, subject);
    if (command !== undefined) return { event, command };
    const scope = subject === undefined ? '' : ` that matches ${subject}`;
    throw new Error(
      `${client.hooksFile} has no ${event} hook of ours${scope}. Mend its matcher, if any. ${reinstall(client)}.`,
    );
  };
  return {
    start: find('start', 'startup'),
    edit: find(client.deniesEdits ? 'before-tool' : 'after-edit'),
    stop: find('stop'),
  };
}
