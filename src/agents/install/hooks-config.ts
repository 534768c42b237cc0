import type { JSONPath } from 'jsonc-parser';
import { PACKAGE_NAME } from '../../files/package.js';
import { isRecord } from '../../model/json.js';
import type { Client, Hook } from '../clients/index.js';
import { blankJson, type ConfigFile, fromConfig, jsonObjectOf, sectionOf } from './config-file.js';
import { withMember, withoutMember } from './json-edits.js';
import { hookCommand, isUnedited, runsHook } from './launcher.js';

export interface InstalledHook {
  command: string;
  matcher: unknown;
  /** What to remove with it: the handler, or its group if that holds no other. */
  place: JSONPath;
}

export function installedHooks(text: string, client: Client, event: string): InstalledHook[] {
  if (client.plugin)
    return runsHook(text, client) ? [{ command: hookCommand(client), matcher: undefined, place: [] }] : [];
  const { [event]: groups = [] } = sectionOf(jsonObjectOf(text), 'hooks');
  if (!Array.isArray(groups)) throw new Error(`"hooks.${event}" is not a list`);
  return groups.flatMap((group, index) => {
    if (!isRecord(group)) return [];
    const alone = client.listVersion === undefined ? [] : [group];
    const handlers: unknown[] = Array.isArray(group.hooks) ? group.hooks : alone;
    return handlers.flatMap((handler, position) => {
      if (!isRecord(handler) || !runsHook(handler.command, client)) return [];
      const place = ['hooks', event, index, ...(handlers.length > 1 ? ['hooks', position] : [])];
      return [{ command: handler.command, matcher: group.matcher, place }];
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

function withVersion(text: string, { listVersion }: Client): string {
  return listVersion === undefined || 'version' in jsonObjectOf(text)
    ? text
    : withMember(text, ['version'], listVersion);
}

function withHook(text: string, client: Client, { event, tools }: Hook): string {
  if (installedHooks(text, client, event).length > 0) return text;
  const handler = { type: 'command', command: hookCommand(client), ...client.handler };
  const matcher = matcherFor(tools);
  const entry = client.listVersion === undefined ? { matcher, hooks: [handler] } : { matcher, ...handler };
  const added = withMember(withVersion(text, client), ['hooks', event, -1], entry);
  if (installedHooks(added, client, event).length === 0) throw new Error(`"hooks" or "${event}" occurs twice`);
  return added;
}

function withoutHook(text: string, client: Client, event: string, goes: (command: string) => boolean): string {
  const ours = installedHooks(text, client, event).findLast(({ command }) => goes(command));
  if (!ours) return text;
  const rest = withoutMember(text, ours.place);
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
    blank: blankJson({ version: client.listVersion }),
    add: (text) => hooks.reduce((edited, hook) => withHook(edited, client, hook), without(text, isOutdated)),
    remove: (text) => without(text, isOurs),
    remarks: (text) =>
      ownCommands(text, client).map(
        ({ event, command }) => `Left as you wrote it, for ${event} in ${path}: ${command}`,
      ),
  };
}

export function hasHooks(root: string, client: Client): boolean {
  return fromConfig(
    root,
    client.hooksFile,
    (text) =>
      text.includes(PACKAGE_NAME) && client.hooks.some(({ event }) => installedHooks(text, client, event).length > 0),
  );
}
