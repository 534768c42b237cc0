import { PACKAGE_NAME } from '../../files/package.js';
import type { WorkTree } from '../../git/locate.js';
import { isRecord } from '../../model/json.js';
import { CLIENT_NAMES, CLIENTS, type Client, configurationFiles, sharersOf } from '../clients/index.js';
import { INQUIRIES } from '../clients/inquiries.js';
import { fromConfig, jsonObjectOf } from '../install/config-file.js';
import { hasHooks, ownCommands } from '../install/hooks-config.js';
import { hookCommand, isUnedited } from '../install/launcher.js';
import { installedServer, tomlOf } from '../install/server-config.js';
import { type Check, check, fail, unknown, type Verdict } from './check.js';
import { committedTool, editedScript, isDefaultServer, notRun } from './custom.js';
import { evidenceChecks } from './evidence-checks.js';
import { launchOf, tryHandshake } from './handshake.js';
import { tryHooks } from './hook-trial.js';
import { reinstall, trialHooks } from './installed.js';
import { reachOf } from './reach.js';

function inSandbox(): Verdict | undefined {
  const confining = Object.values(CLIENTS).find(({ name }) => INQUIRIES[name]?.isConfined());
  return (
    confining &&
    unknown(`This is inside ${confining.title}'s sandbox, where it cannot be tried. Run doctor in your own terminal.`)
  );
}

function switchedOffBy(root: string, client: Client): string | undefined {
  return configurationFiles(client).find((path) =>
    fromConfig(root, path, (text) => client.switchesOff?.(path.endsWith('.toml') ? tomlOf(text) : jsonObjectOf(text))),
  );
}

async function hooksWork(tree: WorkTree, client: Client, runCustom: boolean): Promise<Verdict> {
  const { root } = tree;
  const off = switchedOffBy(root, client);
  if (off) return fail(`${off} switches the hooks off. Remove that setting.`);
  const source = INQUIRIES[client.name]?.hooksRoot(tree) ?? root;
  if (source !== root && !hasHooks(source, client)) {
    const gap = `${client.title} reads hooks only from the main checkout, and ${source} has none.`;
    return fail(`${gap} ${reinstall(client)} there.`);
  }
  const hooks = trialHooks(source, client);
  const confined = inSandbox();
  if (confined) return confined;
  if (runCustom) return tryHooks(root, client, hooks);
  const program = committedTool(tree) ?? editedScript(tree, client);
  if (program) return notRun(program);
  const unedited = Object.entries(hooks).filter(([, { command }]) => isUnedited(command, client));
  const verdict = await tryHooks(root, client, Object.fromEntries(unedited));
  const custom = fromConfig(source, client.hooksFile, (text) => ownCommands(text, client));
  const events = [...new Set(custom.map(({ event }) => event))].join(', ');
  if (events !== '') return notRun(`the command for ${events} in ${client.hooksFile}`);
  if (unedited.every(([, { command }]) => command === hookCommand(client))) return verdict;
  const caution = `An earlier release wrote them, and they can block a tool when they fail. ${reinstall(client)}.`;
  return { ...verdict, detail: `${verdict.detail} ${caution}` };
}

function serverWorks(tree: WorkTree, client: Client, runCustom: boolean): Verdict | Promise<Verdict> {
  const { root } = tree;
  const entry = fromConfig(root, client.serverFile, (text) => installedServer(text, client));
  const launch = launchOf(entry);
  if (!launch) return fail(`${client.serverFile} has no ${PACKAGE_NAME} server. ${reinstall(client)}.`);
  if (isRecord(entry) && entry.enabled === false)
    return fail(`${client.serverFile} switches the server off. Remove \`enabled = false\`.`);
  const confined = inSandbox();
  if (confined) return confined;
  const custom = isDefaultServer(launch, client) ? committedTool(tree) : `the server's entry in ${client.serverFile}`;
  return custom && !runCustom ? notRun(custom) : tryHandshake(root, launch);
}

function isTrusted(tree: WorkTree, { name, title, howToTrust }: Client): Verdict | Promise<Verdict> {
  const inquiry = INQUIRIES[name];
  return inquiry ? (inSandbox() ?? inquiry.trust(tree)) : unknown(`Only ${title} knows. ${howToTrust}`);
}

/**
 * A server's entry without hooks counts for the first client that reads its file. A file that cannot be read may hold
 * an installation, and the checks will name its fault.
 */
function isInstalled(root: string, client: Client): boolean {
  const all: Client[] = Object.values(CLIENTS);
  const isTheirs = (other: Client): boolean => all.indexOf(other) < all.indexOf(client) || hasHooks(root, other);
  const hasServer = (text: string): boolean =>
    text.includes(PACKAGE_NAME) && installedServer(text, client) !== undefined;
  try {
    return (
      hasHooks(root, client) || (!sharersOf(client).some(isTheirs) && fromConfig(root, client.serverFile, hasServer))
    );
  } catch {
    return true;
  }
}

/** `folder` is where the person stands, and so where they are likely to start a client. */
export async function examine(tree: WorkTree, folder: string, runCustom: boolean): Promise<Check[]> {
  const checks = await evidenceChecks(tree);
  const installed = Object.values(CLIENTS).filter((client) => isInstalled(tree.root, client));
  for (const client of installed) {
    const { name } = client;
    checks.push(
      await check(`${name} hooks`, () => hooksWork(tree, client, runCustom)),
      ...(client.startsAnywhere ? [] : [await check(`${name} reach`, () => reachOf(tree, folder, client))]),
      await check(`${name} mcp`, () => serverWorks(tree, client, runCustom)),
      await check(`${name} trust`, () => isTrusted(tree, client)),
    );
  }
  if (installed.length > 0) return checks;
  const remedy = `Run \`${PACKAGE_NAME} install\` with one of ${CLIENT_NAMES.join(', ')}.`;
  return [...checks, { name: 'install', ...fail(`No client is set up in this repository. ${remedy}`) }];
}
