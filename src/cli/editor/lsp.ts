import { createConnection } from 'vscode-languageserver/node';
import { keepSessions } from '../../check/session.js';
import { serve } from '../../editor/server.js';
import { EXIT, type ExitCode } from '../output.js';

/** The process lives on until the editor says `exit` or closes its input. */
export async function run(): Promise<ExitCode> {
  keepSessions();
  serve(createConnection(process.stdin, process.stdout));
  return EXIT.nothingToReport;
}
