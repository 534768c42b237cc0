// What a checkout would have doctor run besides what `install` writes. A branch can put any command there.
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { pathBelow, realPlace } from '../../files/destination.js';
import type { WorkTree } from '../../git/locate.js';
import { tracksAny } from '../../git/tracking.js';
import type { Client } from '../clients.js';
import { readConfig } from '../install/config-file.js';
import { isLauncherScript, LOCAL_TOOL, SERVER_ENTRY } from '../install/launcher.js';
import { mainCheckout } from '../worktrees.js';
import { unknown, type Verdict } from './check.js';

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

/** The launcher script that a hook may call, if someone has changed it. */
export function editedLauncher(tree: WorkTree, { launcherFile }: Client): string | undefined {
  if (launcherFile === undefined) return undefined;
  const root = rootsOf(tree).find((one) => {
    const text = readConfig(one, launcherFile);
    return text !== undefined && !isLauncherScript(text);
  });
  return root && join(root, launcherFile);
}

export function isDefaultServer({ command, args, env }: Record<string, unknown>): boolean {
  return env === undefined && isDeepStrictEqual({ command, args }, SERVER_ENTRY);
}
