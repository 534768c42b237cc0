// The files that make up one client's installation.
import type { WorkTree } from '../../git/locate.js';
import { readEntry } from '../../git/work-tree.js';
import { baseName, folderOf } from '../../model/path.js';
import { newlineOf } from '../../workspace/json-spans.js';
import type { Client } from '../clients.js';
import { type ConfigFile, fromConfig } from './config-file.js';
import { hooksConfig, ownCommands } from './hooks-config.js';
import { isLauncherScript, LAUNCHER_SCRIPT } from './launcher.js';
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
function launcherScript(path: string, isCalled: boolean): ConfigFile {
  return {
    path,
    blank: '',
    add: (text) => text || LAUNCHER_SCRIPT,
    remove: (text) => (isLauncherScript(text) && !isCalled ? '' : text),
    remarks: (text) => (text === '' || isLauncherScript(text) ? [] : [`Left as you wrote it: ${path}`]),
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
 * Claude Code reads the shared file only where it starts, but the main checkout's personal file in every folder and
 * worktree. It runs a command that both files name once, so a hook that a person wrote is not repeated with ours.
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
  const [hooks, server] = [hooksConfig(client), serverConfig(client)];
  const own = fromConfig(tree.root, client.hooksFile, (text) => ownCommands(text, client));
  const { launcherFile: script } = client;
  return [
    ...(hooks.path === server.path ? [together(hooks, server)] : [hooks, server]),
    ...(script === undefined
      ? []
      : [
          launcherScript(
            script,
            own.some(({ command }) => command.includes(script)),
          ),
        ]),
    ...personalFiles(
      tree,
      client,
      own.map(({ event }) => event),
    ),
  ];
}
