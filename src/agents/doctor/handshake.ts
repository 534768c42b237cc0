import { Client as McpClient } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { PACKAGE_NAME, packageVersion } from '../../files/package.js';
import { installedProgram } from '../../git/program.js';
import { messageOf } from '../../model/errors.js';
import { isRecord } from '../../model/json.js';
import { plainText } from '../../model/text.js';
import { TOOLS } from '../mcp/tools.js';
import { fail, pass, type Verdict } from './check.js';

const TIMEOUT = { timeout: 30_000 };
const MAX_STDERR = 400;

export interface ServerEntry {
  command: string;
  args?: string[];
  env?: Record<string, string>;
}

/** What an entry starts, whether it gives the command and its arguments apart or as one list. */
export function launchOf(entry: unknown): ServerEntry | undefined {
  const {
    command: given,
    args: more = [],
    env,
    environment,
  } = isRecord(entry) ? entry : ({} as Record<string, unknown>);
  const [command, ...args] = [given, more].flat();
  return typeof command === 'string' ? ({ command, args, env: env ?? environment } as ServerEntry) : undefined;
}

/** Starts the server exactly as it is installed, and asks for its tools. */
export async function tryHandshake(root: string, { command, args, env }: ServerEntry): Promise<Verdict> {
  const program = command === 'sh' ? installedProgram(command, root) : command;
  const transport = new StdioClientTransport({ command: program, args, env, cwd: root, stderr: 'pipe' });
  const client = new McpClient({ name: `${PACKAGE_NAME} doctor`, version: packageVersion() });
  let said = '';
  transport.stderr?.on('data', (chunk) => {
    said = (said + chunk).slice(0, MAX_STDERR);
  });
  try {
    await client.connect(transport, TIMEOUT);
    const { tools } = await client.listTools(undefined, TIMEOUT);
    const missing = Object.values(TOOLS).filter((name) => !tools.some((tool) => tool.name === name));
    return missing.length > 0
      ? fail(`The server lacks ${missing.join(', ')}.`)
      : pass('It starts and offers all its tools.');
  } catch (error) {
    return fail(`The handshake failed: ${plainText(said.trim() || messageOf(error), MAX_STDERR)}`);
  } finally {
    await client.close();
  }
}
