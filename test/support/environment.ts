// Runs before every test file: no inherited variable or configuration may reach the repositories under test.
import { devNull } from 'node:os';
import { afterAll } from 'vitest';
import { removeTemporaryFolders } from './folders.js';

for (const name of Object.keys(process.env)) {
  if (/^(?:GIT_|SOURCE_DATE_EPOCH$|CLAUDE_PROJECT_DIR$|OPENAI_|OPENROUTER_)/.test(name)) delete process.env[name];
}
// Node would read these certificates at each of the suite's thousands of starts, and no test uses the network.
delete process.env.NODE_EXTRA_CA_CERTS;
process.env.GIT_CONFIG_GLOBAL = devNull;
process.env.GIT_CONFIG_NOSYSTEM = '1';

afterAll(removeTemporaryFolders);
