// Which hooks Codex will run. It skips the others without a word.
import type { WorkTree } from '../../../git/locate.js';
import { fromConfig, jsonObjectOf, sectionOf } from '../../install/config-file.js';
import { installedHooks } from '../../install/hooks-config.js';
import { runsHook } from '../../install/launcher.js';
import { mainCheckout } from '../../worktrees.js';
import { checkingHooks } from '../index.js';
import type { AppServer } from './app-server.js';
import { codex } from './codex.js';

const UNLOADED = 'the project is not trusted, or hooks are off.';

export interface ListedHook {
  eventName: string;
  source: string;
  sourcePath: string;
  displayOrder: number;
  command?: string;
  matcher: string | null;
  enabled: boolean;
  trustStatus: 'managed' | 'trusted' | 'untrusted' | 'modified';
}

export interface HookTrust {
  /** Those of ours that will run. */
  ours: ListedHook[];
  /** Why one of ours that is installed will not run, or none of the project's will. */
  obstacle: string | undefined;
  /** The project's hooks, ours or not, that await a person's approval. */
  unapproved: ListedHook[];
}

/** Codex reads a linked worktree's hooks from the main checkout. */
export function hooksRoot(tree: WorkTree): string {
  return mainCheckout(tree)?.root ?? tree.root;
}

const isApproved = ({ trustStatus }: ListedHook): boolean => trustStatus === 'trusted' || trustStatus === 'managed';

function obstacleTo(event: string, listed: readonly ListedHook[]): string | undefined {
  const hooks = listed.filter(({ eventName }) => eventName.toLowerCase() === event.toLowerCase());
  if (hooks.some((hook) => hook.enabled && isApproved(hook))) return undefined;
  if (hooks.length === 0) return `Codex does not load the ${event} hook: ${UNLOADED}`;
  if (hooks[0].trustStatus === 'modified') return `The ${event} hook has changed since it was approved.`;
  return hooks[0].enabled ? `The ${event} hook is not approved.` : `The ${event} hook is switched off in /hooks.`;
}

function hasAnyHook(root: string): boolean {
  return fromConfig(
    root,
    codex.hooksFile,
    (text) => Object.values(sectionOf(jsonObjectOf(text), 'hooks')).flat().length > 0,
  );
}

export async function hookTrust(server: AppServer, tree: WorkTree, signal: AbortSignal): Promise<HookTrust> {
  const { data } = await server.call<{ data: { hooks: ListedHook[] }[] }>('hooks/list', { cwds: [tree.root] }, signal);
  const listed = data.flatMap(({ hooks }) => hooks);
  const ours = listed.filter(({ command }) => runsHook(command, codex));
  const installed = checkingHooks(codex).filter(({ event }) =>
    [hooksRoot(tree), tree.root].some((root) =>
      fromConfig(root, codex.hooksFile, (text) => installedHooks(text, codex, event).length > 0),
    ),
  );
  const isHidden = !listed.some(({ source }) => source === 'project') && hasAnyHook(hooksRoot(tree));
  return {
    ours: ours.filter((hook) => hook.enabled && isApproved(hook)),
    obstacle:
      installed.map(({ event }) => obstacleTo(event, ours)).find(Boolean) ??
      (isHidden ? `Codex does not load the project's hooks: ${UNLOADED}` : undefined),
    unapproved: listed.filter((hook) => hook.source === 'project' && hook.enabled && !isApproved(hook)),
  };
}
