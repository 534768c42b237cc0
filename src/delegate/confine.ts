// The bounds of a run in Codex's terms, and the proofs that they hold before a turn starts.
import { randomBytes } from 'node:crypto';
import { type AppServer, codexFailure } from '../agents/clients/codex/app-server.js';
import { hookTrust, type ListedHook } from '../agents/clients/codex/trust.js';
import { CLIENTS, checkingHooks } from '../agents/clients/index.js';
import type { Baseline } from '../boundary/scope/baseline.js';
import { isMismatch, type Probe } from '../boundary/scope/probe.js';
import { permissionsFrom, scopeRules } from '../boundary/scope/profile.js';
import { PACKAGE_NAME } from '../files/package.js';
import { locateWorkTree } from '../git/locate.js';
import { isRecord } from '../model/json.js';
import { plainText } from '../model/text.js';
import { mayWrite, OWN_COMMAND } from './worktree.js';

const PROBING_MS = 60_000;

export interface Profile {
  name: string;
  /** For Codex's command line, so that no file of the person's is written. */
  overrides: string[];
}

/** JSON's strings and booleans are TOML's too. */
function inlineToml(value: unknown): string {
  if (!isRecord(value)) return JSON.stringify(value);
  return `{${Object.entries(value)
    .map(([key, part]) => `${JSON.stringify(key)}=${inlineToml(part)}`)
    .join(',')}}`;
}

/** The name is new, so no stored profile adds to it. */
export function profileFor(baseline: Baseline, network: boolean): Profile {
  const name = `${PACKAGE_NAME}-${randomBytes(4).toString('hex')}`;
  const rules = mayWrite(baseline.scope) ? scopeRules(baseline) : [];
  const permissions = { ...permissionsFrom(baseline.root, rules), network: { enabled: network } };
  return { name, overrides: [`permissions.${name}=${inlineToml(permissions)}`, `default_permissions="${name}"`] };
}

/** The hooks of ours that will run. Approving one is for a person alone. */
export async function requireHooks(
  server: AppServer,
  { root, scope }: Baseline,
  signal: AbortSignal,
): Promise<ListedHook[]> {
  const { ours, obstacle, unapproved } = await hookTrust(server, locateWorkTree(root), signal);
  const remedy = 'Start Codex in the main checkout, trust the project, and review its hooks in /hooks.';
  if (obstacle) throw codexFailure(obstacle, remedy);
  if (unapproved.length > 0) {
    throw codexFailure(`A ${unapproved[0].eventName} hook in ${unapproved[0].sourcePath} is not approved.`, remedy);
  }
  const events = new Set(ours.map(({ eventName }) => eventName.toLowerCase()));
  const isComplete = checkingHooks(CLIENTS.codex).every(({ event }) => events.has(event.toLowerCase()));
  if (isComplete || !mayWrite(scope)) return ours;
  throw codexFailure('A writing run needs the hooks.', `Run \`${PACKAGE_NAME} install codex\`. ${remedy}`);
}

function probesIn(stdout: string): Probe[] | undefined {
  try {
    return JSON.parse(stdout).probes;
  } catch {
    return undefined;
  }
}

/** Once work has begun, a path that the probe tries may rightly be gone. */
export async function requireSandbox(
  server: AppServer,
  { root, file }: Baseline,
  profile: Profile,
  isFresh: boolean,
  signal: AbortSignal,
): Promise<void> {
  const command = [process.execPath, OWN_COMMAND, 'scope', 'probe', file, '--json'];
  const request = { command, cwd: root, permissionProfile: profile.name, timeoutMs: PROBING_MS };
  const { stdout, stderr } = await server.call<{ stdout: string; stderr: string }>('command/exec', request, signal);
  const probes = probesIn(stdout);
  const remedy = 'No turn was started. Check that `codex sandbox` works here.';
  if (!probes) throw codexFailure(`The probe did not run in Codex's sandbox: ${plainText(stderr.trim(), 500)}`, remedy);
  const wrong = probes.find((probe) => isMismatch(probe) || (isFresh && probe.result === 'error'));
  if (!wrong) return;
  const { access, path, result, detail } = wrong;
  throw codexFailure(`The probe failed: to ${access} ${path} in Codex's sandbox gave "${detail ?? result}".`, remedy);
}

/** MCP servers, apps, plugins and web search act outside the sandbox. A run gets no server but ours, which only reads. */
export async function withoutOutsideTools(
  server: AppServer,
  cwd: string,
  network: boolean,
  signal: AbortSignal,
): Promise<object> {
  const { config } = await server.call<{ config: { mcp_servers?: object } }>('config/read', { cwd }, signal);
  const others = Object.keys(config.mcp_servers ?? {}).filter((name) => name !== PACKAGE_NAME);
  return {
    mcp_servers: Object.fromEntries(others.map((name) => [name, { enabled: false }])),
    'features.apps': false,
    'features.plugins': false,
    ...(!network && { web_search: 'disabled' }),
  };
}
