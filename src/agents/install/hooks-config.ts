import type { JSONPath } from 'jsonc-parser';
import { isRecord } from '../../model/json.js';
import type { Client, Hook } from '../clients.js';
import { type ConfigFile, jsonObjectOf, sectionOf } from './config-file.js';
import { withMember, withoutMember } from './json-edits.js';
import { hookCommand, isUnedited, runsHook } from './launcher.js';

export interface InstalledHook {
  command: string;
  matcher: unknown;
  /** Where the handler is in the file. */
  place: JSONPath;
  /** Whether its group holds other handlers. */
  shared: boolean;
}

export function installedHooks(text: string, client: Client, event: Hook['event']): InstalledHook[] {
  const { [event]: groups = [] } = sectionOf(jsonObjectOf(text), 'hooks');
  if (!Array.isArray(groups)) throw new Error(`"hooks.${event}" is not a list`);
  return groups.flatMap((group, index) => {
    const handlers: unknown[] = isRecord(group) && Array.isArray(group.hooks) ? group.hooks : [];
    return handlers.flatMap((handler, position) => {
      if (!isRecord(handler) || !runsHook(handler.command, client)) return [];
      const place = ['hooks', event, index, 'hooks', position];
      return [{ command: handler.command, matcher: group.matcher, place, shared: handlers.length > 1 }];
    });
  });
}

/** The hooks whose command a person wrote or edited. They are theirs to change. */
export function ownCommands(text: string, client: Client): (InstalledHook & Hook)[] {
  return client.hooks.flatMap((hook) =>
    installedHooks(text, client, hook.event)
      .filter(({ command }) => !isUnedited(command, client))
      .map((installed) => ({ ...installed, ...hook })),
  );
}

function matcherFor(tools: readonly string[] | undefined): string | undefined {
  return tools && `^(${tools.join('|')})$`;
}

function withHook(text: string, client: Client, { event, tools }: Hook): string {
  if (installedHooks(text, client, event).length > 0) return text;
  const handler = { type: 'command', command: hookCommand(client), ...client.handler };
  const added = withMember(text, ['hooks', event, -1], { matcher: matcherFor(tools), hooks: [handler] });
  if (installedHooks(added, client, event).length === 0) throw new Error(`"hooks" or "${event}" occurs twice`);
  return added;
}

function withoutHook(text: string, client: Client, event: Hook['event'], goes: (command: string) => boolean): string {
  const ours = installedHooks(text, client, event).findLast(({ command }) => goes(command));
  if (!ours) return text;
  const rest = withoutMember(text, ours.shared ? ours.place : ours.place.slice(0, -2));
  if (rest === text) throw new Error(`"hooks" or "${event}" occurs twice`);
  return withoutHook(rest, client, event, goes);
}

export function hooksConfig(client: Client, path: string = client.hooksFile, hooks: Hook[] = client.hooks): ConfigFile {
  const without = (text: string, goes: (command: string) => boolean): string =>
    client.hooks.reduceRight((edited, { event }) => withoutHook(edited, client, event, goes), text);
  const isOurs = (command: string): boolean => isUnedited(command, client);
  const isOutdated = (command: string): boolean => isOurs(command) && command !== hookCommand(client);
  return {
    path,
    blank: '{}\n',
    add: (text) => hooks.reduce((edited, hook) => withHook(edited, client, hook), without(text, isOutdated)),
    remove: (text) => without(text, isOurs),
    remarks: (text) =>
      ownCommands(text, client).map(
        ({ event, command }) => `Left as you wrote it, for ${event} in ${path}: ${command}`,
      ),
  };
}
