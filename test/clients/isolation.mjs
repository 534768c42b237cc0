import { readdirSync } from 'node:fs';
import { networkInterfaces } from 'node:os';

/** What isolate.sh sets, and what the shell and Node's test runner add. */
const EXPECTED = /^(?:CLIENT_LAB|HOME|TMPDIR|PATH|PWD|SHLVL|_|NODE_TEST_\w+|FORCE_COLOR)$/;

/** Why a real client may not be started here: it could find a person's key or configuration, or reach a provider. */
export function breaches(env = process.env, interfaces = Object.keys(networkInterfaces())) {
  const inherited = Object.keys(env).filter((name) => !EXPECTED.test(name));
  const hasOwnHome = env.CLIENT_LAB && env.HOME?.startsWith(`${env.CLIENT_LAB}/`) && readdirSync(env.HOME).length === 0;
  return [
    interfaces.some((name) => name !== 'lo') && 'the network has more than loopback',
    inherited.length > 0 && 'the environment is not empty',
    !hasOwnHome && 'the home folder is not a new one',
  ].filter(Boolean);
}
