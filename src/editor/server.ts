// The language server: routes each message to the repository that its file lies in.
import {
  type ClientCapabilities,
  type Connection,
  DidChangeWatchedFilesNotification,
  ErrorCodes,
  MessageType,
  ResponseError,
  type ServerCapabilities,
  ShowMessageNotification,
} from 'vscode-languageserver/node';
import { addWaivers } from '../check/waivers/local.js';
import { PACKAGE_NAME, packageVersion } from '../files/package.js';
import { plainText } from '../model/text.js';
import { addressOf } from './addresses.js';
import { quickFixes, rangeOf } from './diagnostics.js';
import { hoverMarkdown } from './hover.js';
import { standing } from './outcome.js';
import { type CommandTarget, type InitializationOptions, OPEN_COMMAND, WAIVE_COMMAND } from './protocol.js';
import { RepositoryView } from './repository-view.js';
import { originPage } from './web-links.js';

const MAX_REASON_LENGTH = 1000;
/** Our own cache is in the git folder, so a check would cause the next. */
const NOISE = /\/(?:\.git|node_modules)(?:\/|$)/;

const CAPABILITIES: ServerCapabilities = {
  // The gate judges files as they are saved, so the server wants no keystrokes.
  textDocumentSync: { openClose: true, change: 0, save: true },
  hoverProvider: true,
  codeActionProvider: { codeActionKinds: ['quickfix'] },
  executeCommandProvider: { commands: [OPEN_COMMAND, WAIVE_COMMAND] },
  workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
};

export function serve(connection: Connection): void {
  const views = new Map<string, RepositoryView>();
  let client: ClientCapabilities = {};
  let options: InitializationOptions = {};
  let folders: string[] = [];

  const known = (uri: string): { view: RepositoryView; path: string } | undefined => {
    const address = addressOf(uri);
    const view = address && views.get(address.tree.root);
    return view && { view, path: address.path };
  };
  const follow = (uri: string): ReturnType<typeof known> => {
    const address = NOISE.test(uri) ? undefined : addressOf(uri);
    if (address && !views.has(address.tree.root))
      views.set(address.tree.root, new RepositoryView(connection, address, options.showsStatus === true));
    return address && known(uri);
  };

  connection.onInitialize(({ capabilities, initializationOptions, workspaceFolders, rootUri }) => {
    client = capabilities;
    options = initializationOptions ?? {};
    folders = workspaceFolders?.map(({ uri }) => uri) ?? (rootUri ? [rootUri] : []);
    return { capabilities: CAPABILITIES, serverInfo: { name: PACKAGE_NAME, version: packageVersion() } };
  });

  connection.onInitialized(() => {
    for (const uri of folders) follow(uri);
    if (client.workspace?.didChangeWatchedFiles?.dynamicRegistration) {
      const watchers = [{ globPattern: '**/*' }];
      connection.client.register(DidChangeWatchedFilesNotification.type, { watchers }).catch(() => undefined);
    }
    if (!client.workspace?.workspaceFolders) return;
    connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
      for (const { uri } of removed) {
        const view = known(uri)?.view;
        view?.stop();
        if (view) views.delete(view.tree.root);
      }
      folders = [...folders.filter((uri) => !removed.some((one) => one.uri === uri)), ...added.map(({ uri }) => uri)];
      for (const uri of folders) follow(uri);
    });
  });

  connection.onDidOpenTextDocument(({ textDocument: { uri } }) => {
    const file = follow(uri);
    file?.view.opened(file.path, uri);
  });
  connection.onDidCloseTextDocument(({ textDocument: { uri } }) => {
    const file = known(uri);
    file?.view.closed(file.path);
  });
  connection.onDidSaveTextDocument(({ textDocument: { uri } }) => follow(uri)?.view.refresh());
  connection.onDidChangeWatchedFiles(({ changes }) => {
    for (const { uri } of changes) if (!NOISE.test(uri)) known(uri)?.view.refresh();
  });

  connection.onHover(async ({ textDocument: { uri }, position }) => {
    const file = known(uri);
    const checked = file?.view.checked;
    if (!checked) return null;
    const page = await originPage(file.view.tree).catch(() => undefined);
    const value = hoverMarkdown(checked, file.path, position.line + 1, file.view.uriOf, page);
    return value === undefined ? null : { contents: { kind: 'markdown', value } };
  });

  connection.onCodeAction(({ textDocument: { uri }, range, context }) => {
    const file = known(uri);
    const checked = file?.view.checked;
    return checked ? quickFixes(checked, file.path, range, context.diagnostics, file.view.uriOf) : [];
  });

  connection.onExecuteCommand(async ({ command, arguments: [target] = [] }) => {
    const { uri, line = 1, reason }: CommandTarget = target ?? {};
    const file = known(uri);
    const checked = file?.view.checked;
    const isNamed =
      checked && standing(checked).some(({ finding }) => [finding.path, finding.partner].includes(file.path));
    if (!isNamed) throw new ResponseError(ErrorCodes.InvalidParams, 'No finding names this file any more.');
    if (command === OPEN_COMMAND) {
      const selection = rangeOf({ line, start: 0, end: 0 });
      if (client.window?.showDocument?.support)
        await connection.window.showDocument({ uri, takeFocus: true, selection });
      else {
        const message = `Open ${plainText(file.path)} at line ${line}. This editor does not let a server open files.`;
        await connection.sendNotification(ShowMessageNotification.type, { type: MessageType.Info, message });
      }
    } else if (command === WAIVE_COMMAND) {
      // The protocol cannot ask for text, so only a client that asks by itself gives a reason.
      const why = String(reason ?? '')
        .trim()
        .replace(/\s+/g, ' ')
        .slice(0, MAX_REASON_LENGTH);
      await addWaivers(file.view.tree, [{ path: file.path, reason: why || 'waived in the editor' }]);
      file.view.refresh();
    } else throw new ResponseError(ErrorCodes.InvalidParams, 'This server has no such command.');
    return null;
  });

  connection.onShutdown(() => {
    for (const view of views.values()) view.stop();
  });
  connection.listen();
}
