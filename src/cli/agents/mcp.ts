import { resolve } from 'node:path';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { createServer } from '../../agents/mcp/server.js';
import { keepSessions } from '../../check/session.js';
import { EXIT, type ExitCode } from '../output.js';

/** The client's first message chooses the protocol's revision. The process lives on until the client closes its input. */
export async function run(path: string): Promise<ExitCode> {
  keepSessions();
  serveStdio(() => createServer(resolve(path), path === '.'));
  return EXIT.nothingToReport;
}
