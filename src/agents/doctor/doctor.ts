import { PACKAGE_NAME } from '../../files/package.js';
import type { WorkTree } from '../../git/locate.js';
import { isRecord } from '../../model/json.js';
import { CLIENTS, type Client, HOOK_EVENTS, type HookEventName } from '../clients.js';
import { bodyOf, jsonObjectOf, readConfig, sectionOf, understood } from '../install/config-file.js';
import { installedHooks } from '../install/hooks-config.js';
import { installedServer, tomlOf } from '../install/server-config.js';
import { type Check, check, fail, unknown, type Verdict } from './check.js';
import { evidenceChecks } from './evidence-checks.js';
import { type ServerEntry, tryHandshake } from './handshake.js';
import { tryHooks } from './hook-trial.js';

function fromConfig<T>(root: string, path: string, read: (text: string) => T): T {
  return understood(path, () => read(bodyOf(readConfig(root, path) ?? '')));
}

function reinstall({ name }: Client): string {
  return `Run \`${PACKAGE_NAME} install ${name}\`.`;
}

function matches(matcher: unknown, name: string): boolean {
  return typeof matcher !== 'string' || matcher === '*' || new RegExp(matcher).test(name);
}

function commandFor(root: string, client: Client, event: HookEventName): string {
  const subject = { SessionStart: 'startup', PreToolUse: client.editTools[0], Stop: undefined }[event];
  const hook = fromConfig(root, client.hooksFile, (text) =>
    installedHooks(text, client, event).find(({ matcher }) => subject === undefined || matches(matcher, subject)),
  );
  if (hook) return hook.command;
  const scope = subject === undefined ? '' : ` that matches ${subject}`;
  throw new Error(
    `${client.hooksFile} has no ${event} hook of ours${scope}. Mend its matcher, if any. ${reinstall(client)}`,
  );
}

function switchesHooksOff(text: string, path: string): boolean {
  if (!path.endsWith('.toml')) return jsonObjectOf(text).disableAllHooks === true;
  const { hooks, codex_hooks } = sectionOf(tomlOf(text), 'features');
  return (hooks ?? codex_hooks) === false;
}

function hooksWork(root: string, client: Client): Verdict | Promise<Verdict> {
  const off = client.configurationFiles.find((path) => fromConfig(root, path, (text) => switchesHooksOff(text, path)));
  if (off) return fail(`${off} switches all hooks off. Remove that setting.`);
  const commands = Object.fromEntries(HOOK_EVENTS.map((event) => [event, commandFor(root, client, event)]));
  return tryHooks(root, client, commands as Record<HookEventName, string>);
}

function serverWorks(root: string, client: Client): Verdict | Promise<Verdict> {
  const entry = fromConfig(root, client.serverFile, (text) => installedServer(text, client));
  if (!isRecord(entry) || typeof entry.command !== 'string') {
    return fail(`${client.serverFile} has no ${PACKAGE_NAME} server. ${reinstall(client)}`);
  }
  if (entry.enabled === false) return fail(`${client.serverFile} switches the server off. Remove \`enabled = false\`.`);
  return tryHandshake(root, entry as unknown as ServerEntry);
}

/** A file that cannot be read may hold an installation, and the checks will name its fault. */
function isInstalled(root: string, client: Client): boolean {
  const holds = (path: string, isIn: (text: string) => boolean): boolean =>
    fromConfig(root, path, (text) => text.includes(PACKAGE_NAME) && isIn(text));
  try {
    return (
      holds(client.hooksFile, (text) => HOOK_EVENTS.some((event) => installedHooks(text, client, event).length > 0)) ||
      holds(client.serverFile, (text) => installedServer(text, client) !== undefined)
    );
  } catch {
    return true;
  }
}

export async function examine(tree: WorkTree): Promise<Check[]> {
  const checks = await evidenceChecks(tree);
  const installed = Object.values(CLIENTS).filter((client) => isInstalled(tree.root, client));
  for (const client of installed) {
    checks.push(
      await check(`${client.name} hooks`, () => hooksWork(tree.root, client)),
      await check(`${client.name} mcp`, () => serverWorks(tree.root, client)),
      await check(`${client.name} trust`, () => unknown(`Only ${client.title} knows. ${client.howToTrust}`)),
    );
  }
  if (installed.length > 0) return checks;
  const remedy = `Run \`${PACKAGE_NAME} install codex\` or \`${PACKAGE_NAME} install claude\`.`;
  return [...checks, { name: 'install', ...fail(`No client is set up in this repository. ${remedy}`) }];
}
