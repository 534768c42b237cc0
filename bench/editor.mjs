// A save in a running language server, timed from the notification to the diagnostics.
import { spawn } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { createMessageConnection } from 'vscode-languageserver/node';
import { CLI, median, PEAK_MEMORY } from './measure.mjs';

const SAVES = 9;

/** Each save brings a text that the server has not seen. `bareNode` is timed between them. */
export async function timeSaves(cwd, path, bareNode) {
  const stdio = ['pipe', 'pipe', 'inherit', 'pipe'];
  const server = spawn(process.execPath, ['--require', PEAK_MEMORY, CLI, 'lsp'], { cwd, stdio });
  const editor = createMessageConnection(server.stdout, server.stdin);
  const [file, original] = [join(cwd, path), readFileSync(join(cwd, path), 'utf8')];
  const textDocument = { uri: pathToFileURL(file).href };
  let published;
  editor.onNotification('textDocument/publishDiagnostics', ({ uri }) => uri === textDocument.uri && published?.());
  editor.listen();
  const answerTo = (method, params) =>
    new Promise((resolve) => {
      published = resolve;
      editor.sendNotification(method, params);
    });
  await editor.sendRequest('initialize', { processId: null, rootUri: pathToFileURL(cwd).href, capabilities: {} });
  editor.sendNotification('initialized', {});
  await answerTo('textDocument/didOpen', {
    textDocument: { ...textDocument, languageId: '', version: 1, text: original },
  });
  await sleep(1000);
  const [saves, starts] = [[], []];
  for (let save = 0; save < SAVES; save++) {
    starts.push(bareNode().seconds);
    writeFileSync(file, `${original}next_step_${save}();\n`);
    const start = performance.now();
    await answerTo('textDocument/didSave', { textDocument });
    saves.push((performance.now() - start) / 1000);
    await sleep(100);
  }
  await editor.sendRequest('shutdown');
  editor.sendNotification('exit');
  const peakBytes = Number(await text(server.stdio[3]));
  editor.dispose();
  writeFileSync(file, original);
  return { seconds: median(saves), ratio: median(saves) / median(starts), peakBytes };
}
