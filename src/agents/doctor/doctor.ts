import { PACKAGE_NAME } from '../../files/package.js';
import type { WorkTree } from '../../git/locate.js';
import { messageOf } from '../../model/errors.js';
import { isRecord } from '../../model/json.js';
import { CLIENTS, type Client, configurationFiles } from '../clients.js';
import { AppServer, isInCodexSandbox } from '../codex/app-server.js';
import { hooksRoot, hookTrust } from '../codex/trust.js';
import { fromConfig, jsonObjectOf, sectionOf } from '../install/config-file.js';
import { ownCommands } from '../install/hooks-config.js';
import { isUnedited } from '../install/launcher.js';
import { installedServer, tomlOf } from '../install/server-config.js';
import { type Check, check, fail, pass, unknown, type Verdict } from './check.js';
import { committedTool, editedLauncher, isDefaultServer, notRun } from './custom.js';
import { evidenceChecks } from './evidence-checks.js';
import { type ServerEntry, tryHandshake } from './handshake.js';
import { tryHooks } from './hook-trial.js';
import { hasHooks, reinstall, trialHooks } from './installed.js';
import { reachOf } from './reach.js';

const ASKING_MS = 20_000;
const IN_SANDBOX = unknown(
  "This is inside Codex's sandbox, where it cannot be tried. Run doctor in your own terminal.",
);

function switchesHooksOff(text: string, path: string): boolean {
  if (path.endsWith('.toml')) {
    const { hooks, codex_hooks } = sectionOf(tomlOf(text), 'features');
    return (hooks ?? codex_hooks) === false;
  }
  const document = jsonObjectOf(text);
  const { enabled, disabled } = sectionOf(document, 'hooksConfig');
  return document.disableAllHooks === true || enabled === false || [disabled].flat().includes(PACKAGE_NAME);
}

async function hooksWork(tree: WorkTree, client: Client, runCustom: boolean): Promise<Verdict> {
  const { root } = tree;
  const off = configurationFiles(client).find((path) => fromConfig(root, path, (text) => switchesHooksOff(text, path)));
  if (off) return fail(`${off} switches the hooks off. Remove that setting.`);
  const source = client.name === 'codex' ? hooksRoot(tree) : root;
  if (source !== root && !hasHooks(source, client)) {
    return fail(`Codex reads hooks only from the main checkout, and ${source} has none. ${reinstall(client)} there.`);
  }
  const hooks = trialHooks(source, client);
  if (isInCodexSandbox()) return IN_SANDBOX;
  if (runCustom) return tryHooks(root, client, hooks);
  const program = committedTool(tree) ?? editedLauncher(tree, client);
  if (program) return notRun(program);
  const unedited = Object.entries(hooks).filter(([, { command }]) => isUnedited(command, client));
  const verdict = await tryHooks(root, client, Object.fromEntries(unedited));
  const custom = fromConfig(source, client.hooksFile, (text) => ownCommands(text, client));
  const events = [...new Set(custom.map(({ event }) => event))].join(', ');
  return events === '' ? verdict : notRun(`the command for ${events} in ${client.hooksFile}`);
}

function serverWorks(tree: WorkTree, client: Client, runCustom: boolean): Verdict | Promise<Verdict> {
  const { root } = tree;
  const entry = fromConfig(root, client.serverFile, (text) => installedServer(text, client));
  if (!isRecord(entry) || typeof entry.command !== 'string') {
    return fail(`${client.serverFile} has no ${PACKAGE_NAME} server. ${reinstall(client)}.`);
  }
  if (entry.enabled === false) return fail(`${client.serverFile} switches the server off. Remove \`enabled = false\`.`);
  if (isInCodexSandbox()) return IN_SANDBOX;
  const custom = isDefaultServer(entry) ? committedTool(tree) : `the server's entry in ${client.serverFile}`;
  return custom && !runCustom ? notRun(custom) : tryHandshake(root, entry as unknown as ServerEntry);
}

async function isTrusted(tree: WorkTree, { name, title, howToTrust }: Client): Promise<Verdict> {
  if (name !== 'codex') return unknown(`Only ${title} knows. ${howToTrust}`);
  if (isInCodexSandbox()) return IN_SANDBOX;
  const signal = AbortSignal.timeout(ASKING_MS);
  try {
    const { ours, obstacle } = await AppServer.with({ cwd: tree.root, signal }, (server) =>
      hookTrust(server, tree, signal),
    );
    if (obstacle === undefined && ours.length > 0) return pass('Codex lists the hooks as trusted.');
    return fail(`${obstacle ?? 'Codex lists no hook of ours.'} ${howToTrust}`);
  } catch (error) {
    return unknown(`Only Codex knows, and it could not be asked: ${messageOf(error)} ${howToTrust}`);
  }
}

/** A file that cannot be read may hold an installation, and the checks will name its fault. */
function isInstalled(tree: WorkTree, client: Client): boolean {
  const hasServer = (text: string): boolean =>
    text.includes(PACKAGE_NAME) && installedServer(text, client) !== undefined;
  try {
    return hasHooks(tree.root, client) || fromConfig(tree.root, client.serverFile, hasServer);
  } catch {
    return true;
  }
}

/** `folder` is where the person stands, and so where they are likely to start a client. */
export async function examine(tree: WorkTree, folder: string, runCustom: boolean): Promise<Check[]> {
  const checks = await evidenceChecks(tree);
  const installed = Object.values(CLIENTS).filter((client) => isInstalled(tree, client));
  for (const client of installed) {
    const { name } = client;
    checks.push(
      await check(`${name} hooks`, () => hooksWork(tree, client, runCustom)),
      ...(name === 'codex' ? [] : [await check(`${name} reach`, () => reachOf(tree, folder, client))]),
      await check(`${name} mcp`, () => serverWorks(tree, client, runCustom)),
      await check(`${name} trust`, () => isTrusted(tree, client)),
    );
  }
  if (installed.length > 0) return checks;
  const remedy = `Run \`${PACKAGE_NAME} install codex\`, or the same for claude or gemini.`;
  return [...checks, { name: 'install', ...fail(`No client is set up in this repository. ${remedy}`) }];
}
