import { expect, test } from 'vitest';
import { toJSONSchema } from 'zod/mini';
import { settingsModel } from '../../src/settings/model.js';
import { minedModel } from '../../src/workspace/mined-model.js';
import { standardModel } from '../../src/workspace/standard-model.js';

test.each([
  ['workspace', 'workspace.json as written by workspace-miner', minedModel],
  ['standard', 'workspace.json 0.3 or 0.4 from any producer', standardModel],
  ['settings', 'workspace-miner settings', settingsModel],
])('schema/%s.schema.json matches its model (`npm run schema` rewrites it)', async (name, title, model) => {
  const schema = { title, ...toJSONSchema(model, { io: 'input' }) };
  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot(`../../schema/${name}.schema.json`);
});
