// Runs before every test file: no inherited variable or configuration may reach the repositories under test.
import { join } from 'node:path';

for (const name of Object.keys(process.env)) {
  if (/^(?:GIT_|SOURCE_DATE_EPOCH$|CLAUDE_PROJECT_DIR$|OPENAI_|OPENROUTER_)/.test(name)) delete process.env[name];
}
// Node would read these certificates at each of the suite's thousands of starts, and no test uses the network.
delete process.env.NODE_EXTRA_CA_CERTS;
// All the suite's starts of the command share one code cache, which is not the user's.
process.env.XDG_CACHE_HOME = join(process.env.MINER_TEST_FOLDER, 'cache');
process.env.GIT_CONFIG_GLOBAL = join(process.env.MINER_TEST_FOLDER, 'gitconfig');
process.env.GIT_CONFIG_NOSYSTEM = '1';
