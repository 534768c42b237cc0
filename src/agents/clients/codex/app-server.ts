// `codex app-server`: JSON-RPC on its standard input and output, one message a line.
import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import spawn from 'cross-spawn';
import { JSONRPCClient, JSONRPCErrorException, type JSONRPCResponse, JSONRPCServer } from 'json-rpc-2.0';
import { PACKAGE_NAME, packageVersion } from '../../../files/package.js';
import { childEnvironment } from '../../../git/environment.js';
import { installedProgram } from '../../../git/program.js';
import { MinerError, messageOf, systemCode } from '../../../model/errors.js';
import { isRecord } from '../../../model/json.js';
import { plainText } from '../../../model/text.js';

/** Given this long after its input ends, Codex stores the thread and ends the commands that it started. */
const CLOSING_MS = 5000;
const MAX_SAID = 600;
const HAS_GROUPS = process.platform !== 'win32';

/** A notification, or a request that awaits our reply. */
export interface Message {
  method: string;
  params?: unknown;
}

export function codexFailure(problem: string, remedy: string): MinerError {
  return new MinerError('CODEX_FAILED', `${problem.replace(/\.$/, '')}.`, remedy);
}

/** Codex marks the commands that it confines. They cannot write its home folder, nor use a child's standard streams. */
export function isInCodexSandbox(): boolean {
  return Boolean(process.env.CODEX_SANDBOX || process.env.CODEX_SANDBOX_NETWORK_DISABLED);
}

export class AppServer {
  /** Settles, with the reason, once the server is gone. */
  readonly ended: Promise<MinerError>;
  onMessage: (message: Message) => void = () => undefined;
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #client = new JSONRPCClient((request) => this.#send(request));
  readonly #server = new JSONRPCServer();

  /** Runs `work` with a server, and leaves no process behind. `overrides` are `key=value` lines of TOML. */
  static async with<T>(
    { cwd, overrides = [], signal }: { cwd: string; overrides?: readonly string[]; signal: AbortSignal },
    work: (server: AppServer) => Promise<T>,
  ): Promise<T> {
    const server = new AppServer(cwd, overrides);
    try {
      const clientInfo = { name: PACKAGE_NAME, version: packageVersion() };
      await server.call('initialize', { clientInfo, capabilities: { experimentalApi: true } }, signal);
      server.#client.notify('initialized', undefined);
      return await work(server);
    } finally {
      await server.#close();
    }
  }

  private constructor(cwd: string, overrides: readonly string[]) {
    const words = ['app-server', ...overrides.flatMap((line) => ['-c', line])];
    const options = { cwd, env: childEnvironment(), detached: HAS_GROUPS };
    const child = spawn(installedProgram('codex', cwd), words, options) as ChildProcessWithoutNullStreams;
    let said = '';
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      said = (said + stripVTControlCharacters(text)).slice(-MAX_SAID);
    });
    // A server that has died says so through `ended`.
    child.stdin.on('error', () => undefined);
    createInterface({ input: child.stdout }).on('line', (line) => this.#receive(line));
    this.#child = child;
    this.ended = new Promise((resolve) => {
      child.on('error', (error) => {
        const isMissing = systemCode(error) === 'ENOENT';
        const problem = isMissing ? 'codex is not on the PATH.' : `Codex could not start: ${messageOf(error)}.`;
        resolve(
          codexFailure(
            problem,
            'Install the Codex CLI with `npm install -g @openai/codex`, or add its folder to the PATH.',
          ),
        );
      });
      child.on('exit', (status, signal) => {
        const how = signal ? `was ended by ${signal}` : `exited with status ${status}`;
        // Its last lines may still be in the pipes, which a process that it started can hold open for good.
        setTimeout(() => {
          const words = plainText(said.trim().split('\n').at(-1) ?? '');
          resolve(codexFailure(`Codex ${how}${words && `: ${words}`}`, 'Check that `codex` runs here.'));
        }, 50);
      });
    });
  }

  /** Says how to answer a request of Codex's. One that has no answer is refused as an unknown method. */
  answer(method: string, reply: () => unknown): void {
    this.#server.addMethod(method, reply);
  }

  async call<Result>(method: string, params: object, signal: AbortSignal): Promise<Result> {
    signal.throwIfAborted();
    const settled = new AbortController();
    const cutShort = new Promise<never>((_, reject) => {
      signal.addEventListener('abort', () => reject(signal.reason), { signal: settled.signal });
      this.ended.then(reject);
    });
    try {
      return await Promise.race([this.#client.request(method, params), cutShort]);
    } catch (error) {
      if (!(error instanceof JSONRPCErrorException)) throw error;
      const problem = `Codex refused ${method}: ${plainText(error.message, MAX_SAID)}`;
      throw codexFailure(problem, 'Mend what it reports, or update Codex.');
    } finally {
      settled.abort();
    }
  }

  #send(message: object): void {
    this.#child.stdin.write(`${JSON.stringify(message)}\n`);
  }

  #receive(line: string): void {
    let message: unknown;
    try {
      message = JSON.parse(line);
    } catch {
      // A wrapper script may print lines of its own.
      return;
    }
    if (!isRecord(message)) return;
    // Codex leaves the version out.
    const whole = { ...message, jsonrpc: '2.0' } as const;
    if (typeof message.method === 'string') {
      this.#server.receive({ ...whole, method: message.method }).then((reply) => reply && this.#send(reply));
      this.onMessage(message as unknown as Message);
    } else this.#client.receive(whole as JSONRPCResponse);
  }

  async #close(): Promise<void> {
    this.#child.stdin.end();
    await Promise.race([this.ended, sleep(CLOSING_MS, undefined, { ref: false })]);
    try {
      // Whatever is left of its process group has had its chance.
      if (HAS_GROUPS && this.#child.pid !== undefined) process.kill(-this.#child.pid, 'SIGKILL');
      else this.#child.kill('SIGKILL');
    } catch (error) {
      if (!['ESRCH', 'EPERM'].includes(systemCode(error) ?? '')) throw error;
    }
    await this.ended;
    this.#child.stdout.destroy();
    this.#child.stderr.destroy();
  }
}
