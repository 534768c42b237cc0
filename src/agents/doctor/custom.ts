// What a checkout would have doctor run besides what `install` writes. A branch can put any command there.
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { pathBelow, realPlace } from '../../files/destination.js';
import type { WorkTree } from '../../git/locate.js';
import { tracksAny } from '../../git/tracking.js';
import type { Client } from '../clients/index.js';
import { readConfig } from '../install/config-file.js';
import { isAsWritten, LOCAL_TOOL, scriptOf, serverEntry } from '../install/launcher.js';
import { mainCheckout } from '../worktrees.js';
import { unknown, type Verdict } from './check.js';
import { launchOf, type ServerEntry } from './handshake.js';

export function notRun(what: string): Verdict {
  return unknown(`Not run, since \`install\` did not write it: ${what}. If you trust it, pass --run-custom.`);
}

function rootsOf(tree: WorkTree): string[] {
  return [...new Set([tree.root, mainCheckout(tree)?.root ?? tree.root])];
}

function foldersUpFrom(folder: string): string[] {
  return folder === dirname(folder) ? [folder] : [folder, ...foldersUpFrom(dirname(folder))];
}

/** The program that the launcher may find, if it is committed or is reached by a committed link. */
export function committedTool(tree: WorkTree): string | undefined {
  const roots = rootsOf(tree);
  const tools = roots.flatMap(foldersUpFrom).map((folder) => join(folder, LOCAL_TOOL));
  return tools.filter(existsSync).find((tool) => {
    const steps: string[] = [];
    steps.push(realPlace(tool, (link) => steps.push(link)));
    return roots.some((root) =>
      tracksAny(
        root,
        steps.flatMap((step) => pathBelow(root, step) ?? []),
      ),
    );
  });
}

/** The launcher script or the plugin that a hook may run, if someone has changed it. */
export function editedScript(tree: WorkTree, client: Client): string | undefined {
  const script = scriptOf(client);
  if (script === undefined) return undefined;
  const root = rootsOf(tree).find((one) => {
    const text = readConfig(one, script.path);
    return text !== undefined && !isAsWritten(text, script);
  });
  return root && join(root, script.path);
}

export function isDefaultServer(entry: ServerEntry, client: Client): boolean {
  return isDeepStrictEqual(entry, launchOf(serverEntry(client)));
}
