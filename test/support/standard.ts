import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import { projectRoot } from './folders.js';

/** The standard's own schema and examples. They are not ours to ship, so tests that need them may skip. */
export const standardFolder = process.env.WORKSPACE_JSON_STANDARD ?? join(projectRoot, '../shared/standard-0.5');

/** A validator for the standard's schema. Skips the running test when the schema is absent. */
export function standardValidator({ skip }) {
  const schema = join(standardFolder, 'schema-v1.json');
  skip(!existsSync(schema), `the standard's schema is not at ${schema}`);
  return addFormats(new Ajv({ allErrors: true, strictTypes: false })).compile(JSON.parse(readFileSync(schema, 'utf8')));
}
