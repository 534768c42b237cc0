// Starts the language server that is packaged beside this file, and draws what it reports.
import { commands, type ExtensionContext, Uri, window, workspace } from 'vscode';
import { LanguageClient, type Middleware, State, TransportKind } from 'vscode-languageclient/node';
import {
  type ChangeStatus,
  type InitializationOptions,
  STATUS_NOTIFICATION,
  WAIVE_COMMAND,
} from '../../src/editor/protocol.js';
import { Badges } from './badges.js';
import { ChangeTree, VIEW } from './change-tree.js';
import { StatusItem } from './status-item.js';

const NAME = 'workspace-miner';
const STOPPED: ChangeStatus = {
  root: '',
  state: 'failed',
  notes: [`Nothing is checked, because the language server has stopped. See "${NAME}" in the Output panel.`],
  files: [],
  fragile: [],
};

const executeCommand: Middleware['executeCommand'] = async (command, args, next) => {
  if (command !== WAIVE_COMMAND) return next(command, args);
  const reason = await window.showInputBox({
    prompt: 'Why does this file need no change?',
    validateInput: (text) => (text.trim() === '' ? 'Give a reason.' : undefined),
  });
  return reason === undefined ? undefined : next(command, [{ ...args[0], reason }]);
};

export async function activate(context: ExtensionContext): Promise<void> {
  // The manifest keeps the extension off in an untrusted workspace, but a user's setting can override a manifest.
  if (!workspace.isTrusted) {
    context.subscriptions.push(workspace.onDidGrantWorkspaceTrust(() => activate(context)));
    return;
  }
  const client = new LanguageClient(
    NAME,
    { module: context.asAbsolutePath('server/dist/cli.js'), args: ['lsp'], transport: TransportKind.stdio },
    {
      documentSelector: [{ scheme: 'file' }],
      initializationOptions: { showsStatus: true } satisfies InitializationOptions,
      middleware: { executeCommand },
    },
  );
  const statuses = new Map<string, ChangeStatus>();
  const displays = [new Badges(), new ChangeTree(), new StatusItem(`${VIEW}.focus`)];
  const draw = (all: ChangeStatus[] = [...statuses.values()]): void => {
    commands.executeCommand(
      'setContext',
      `${NAME}.adopted`,
      all.some(({ state }) => state !== 'unadopted'),
    );
    for (const display of displays) display.show(all);
  };
  context.subscriptions.push(
    client,
    ...displays,
    client.onNotification(STATUS_NOTIFICATION, (status: ChangeStatus) => {
      statuses.set(Uri.parse(status.root).toString(), status);
      draw();
    }),
    client.onDidChangeState(({ newState }) => {
      if (newState !== State.Stopped) return;
      statuses.clear();
      draw([STOPPED]);
    }),
    workspace.onDidChangeWorkspaceFolders(({ removed }) => {
      for (const { uri } of removed) statuses.delete(uri.toString());
      draw();
    }),
  );
  await client.start();
}
