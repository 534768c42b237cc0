// Whether the hooks also run for a session that starts in a subfolder, and follow it into other worktrees.

import { realpathSync } from 'node:fs';
import { isSamePlace } from '../../files/destination.js';
import type { WorkTree } from '../../git/locate.js';
import { type Client, checkingHooks, type Hook } from '../clients/index.js';
import { hookCommand, isUnedited } from '../install/launcher.js';
import { mainCheckout } from '../worktrees.js';
import { fail, pass, unknown, type Verdict } from './check.js';
import { commandIn, reinstall } from './installed.js';

export function reachOf(tree: WorkTree, folder: string, client: Client): Verdict {
  const { title, hooksFile, personalHooksFile } = client;
  const main = mainCheckout(tree)?.root ?? tree.root;
  const shared = ({ event, tools }: Hook): string | undefined =>
    commandIn(tree.root, hooksFile, client, event, tools?.[0]);
  const personal = ({ event, tools }: Hook): string | undefined =>
    personalHooksFile && commandIn(main, personalHooksFile, client, event, tools?.[0]);
  const isAtRoot = isSamePlace(realpathSync(folder), tree.root);
  const lacking = (has: typeof shared): string =>
    checkingHooks(client)
      .filter((hook) => !has(hook))
      .map(({ event }) => event)
      .join(', ');
  const mend = `${reinstall(client)} in ${main}, and copy any command of your own to`;

  const isOutdated = (command?: string): boolean =>
    command !== undefined && command !== hookCommand(client) && isUnedited(command, client);
  if (client.hooks.some((hook) => isOutdated(personal(hook)) && shared(hook) === hookCommand(client))) {
    const clash = `${personalHooksFile} has the hooks of an earlier release, so each runs twice.`;
    return fail(`${clash} ${reinstall(client)} in ${main}.`);
  }
  const unseen = lacking((hook) => shared(hook) ?? personal(hook));
  if (isAtRoot && unseen)
    return unknown(`Work in other worktrees may go unchecked, for want of ${unseen}. ${reinstall(client)}.`);
  if (lacking(personal) === '') return pass('They also run in subfolders, and follow the agent into other worktrees.');
  const gap = personalHooksFile
    ? `Started in a subfolder, ${title} lacks ${lacking(personal)}. ${mend} ${personalHooksFile}.`
    : `Started in a subfolder, ${title} runs no hooks. Start it in ${tree.root}.`;
  return isAtRoot ? unknown(gap) : fail(gap);
}
