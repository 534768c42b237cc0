import { resolve } from 'node:path';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { createServer } from '../../agents/mcp/server.js';
import { EXIT, type ExitCode } from '../output.js';

/** The process lives on until the client closes its input. */
export async function run(path: string): Promise<ExitCode> {
  await createServer(resolve(path), path === '.').connect(new StdioServerTransport());
  return EXIT.nothingToReport;
}
