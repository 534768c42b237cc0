// An editor, as far as the tests need one: the built server over standard input and output.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { pathToFileURL } from 'node:url';
import { onTestFinished, vi } from 'vitest';
import { createMessageConnection } from 'vscode-languageserver/node';
import { cliPath } from '../support/cli.js';

const OPENS_FILES = { window: { showDocument: { support: true } } };

export const eventually = (assertion) => vi.waitFor(assertion, { timeout: 30_000, interval: 20 });

export async function startEditor(root, { server = cliPath, initializationOptions, capabilities = OPENS_FILES } = {}) {
  const child = spawn(process.execPath, [server, 'lsp', '--stdio'], { stdio: ['pipe', 'pipe', 'inherit'] });
  const exited = once(child, 'exit');
  onTestFinished(() => child.kill() && exited);
  const connection = createMessageConnection(child.stdout, child.stdin);
  const received = [];
  connection.onNotification((method, params) => received.push({ method, params }));
  connection.onRequest((method, params) => received.push({ method, params }) && { success: true });
  connection.listen();
  const uri = (path) => pathToFileURL(`${root}/${path}`).href;
  const all = (wanted) => received.filter(({ method }) => method === wanted).map(({ params }) => params);
  const rootUri = pathToFileURL(root).href;
  await connection.sendRequest('initialize', { processId: null, rootUri, capabilities, initializationOptions });
  await connection.sendNotification('initialized', {});
  const about = (path) => ({ textDocument: { uri: uri(path) } });
  return {
    uri,
    all,
    exited,
    pid: child.pid,
    connection,
    open: (path) => connection.sendNotification('textDocument/didOpen', about(path)),
    save: (path) => connection.sendNotification('textDocument/didSave', about(path)),
    /** Undefined until the server has said anything about the file. */
    diagnostics: (path) => all('textDocument/publishDiagnostics').findLast((one) => one.uri === uri(path))?.diagnostics,
    hover: async (path, line) =>
      (await connection.sendRequest('textDocument/hover', { ...about(path), position: { line, character: 0 } }))
        ?.contents.value,
    fixes: (path, range, diagnostics = []) =>
      connection.sendRequest('textDocument/codeAction', { ...about(path), range, context: { diagnostics } }),
    run: (command) => connection.sendRequest('workspace/executeCommand', command),
  };
}
