// The files that make up one client's installation.
import type { WorkTree } from '../../git/locate.js';
import { readEntry } from '../../git/work-tree.js';
import { baseName, folderOf } from '../../model/path.js';
import { newlineOf } from '../../workspace/json-spans.js';
import { type Client, sharersOf } from '../clients/index.js';
import { type ConfigFile, fromConfig } from './config-file.js';
import { hasHooks, hooksConfig, ownCommands } from './hooks-config.js';
import { isAsWritten, isOneOf, type Script, scriptOf } from './launcher.js';
import { serverConfig } from './server-config.js';

const MAX_RULES_BYTES = 1_000_000;

function together(first: ConfigFile, second: ConfigFile): ConfigFile {
  return {
    ...first,
    add: (text) => second.add(first.add(text)),
    remove: (text) => first.remove(second.remove(text)),
  };
}

/** It stays for as long as a person's own command calls it. */
function scriptFile(script: Script, isCalled: boolean): ConfigFile {
  const { path } = script;
  return {
    path,
    blank: '',
    add: (text) => (isOneOf(text, ['', ...script.earlier]) ? script.text : text),
    remove: (text) => (isAsWritten(text, script) && !isCalled ? '' : text),
    remarks: (text) => (text === '' || isAsWritten(text, script) ? [] : [`Left as you wrote it: ${path}`]),
  };
}

function ignoring(file: string, isIgnoredAlready: boolean): ConfigFile {
  const entry = (text: string): string =>
    `# Each person's own (workspace-miner)\n${baseName(file)}\n`.replaceAll('\n', newlineOf(text));
  return {
    path: `${folderOf(file)}/.gitignore`,
    blank: '',
    add: (text) => (isIgnoredAlready || text.includes(baseName(file)) ? text : entry(text) + text),
    remove: (text) => text.replace(entry(text), ''),
  };
}

/**
 * A client with a personal file reads the shared one only where it starts, but the main checkout's personal one in every
 * folder and worktree. It runs a command that both files name once, so a hook that a person wrote is not repeated with ours.
 */
function personalFiles({ root, gitDir, commonDir }: WorkTree, client: Client, own: readonly string[]): ConfigFile[] {
  const { personalHooksFile: path } = client;
  if (path === undefined || gitDir !== commonDir) return [];
  const hooks = client.hooks.filter(({ event }) => !own.includes(event));
  const rules = readEntry(root, '.gitignore', MAX_RULES_BYTES);
  const isIgnored = Buffer.isBuffer(rules) && rules.includes(baseName(path));
  return [hooksConfig(client, path, hooks), ignoring(path, isIgnored)];
}

export function filesOf(tree: WorkTree, client: Client): ConfigFile[] {
  const server = serverConfig(client, () => sharersOf(client).some((other) => hasHooks(tree.root, other)));
  const script = scriptOf(client);
  if (script?.path === client.hooksFile) return [scriptFile(script, false), server];
  const hooks = hooksConfig(client);
  const own = fromConfig(tree.root, client.hooksFile, (text) => ownCommands(text, client));
  const isCalled = own.some(({ command }) => script && command.includes(script.path));
  const ownEvents = own.map(({ event }) => event);
  return [
    ...(hooks.path === server.path ? [together(hooks, server)] : [hooks, server]),
    ...(script ? [scriptFile(script, isCalled)] : []),
    ...personalFiles(tree, client, ownEvents),
  ];
}
