import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import type { ErrorObject, ValidateFunction } from 'ajv/dist/2020.js';
import { packageFile } from '../files/package.js';
import { isRecord } from '../model/json.js';
import { plainText } from '../model/text.js';
import { isMined } from './format.js';
import { pointerTo } from './json-spans.js';
import { invalidArtifact } from './read.js';
import { STANDARD_RULES } from './standard-rules.js';
import type { Workspace } from './types.js';

export interface ValidationError {
  /** A JSON Pointer to the faulty value, such as /generated/coChange/3/rate. */
  path: string;
  message: string;
}

export interface Validation {
  valid: boolean;
  errors: ValidationError[];
}

type SchemaName = 'standard' | 'workspace';

/** ajv compiles schema/ when the package is built: that takes longer than validating a whole artifact. */
function validatorFor(name: SchemaName): ValidateFunction {
  return createRequire(import.meta.url)(fileURLToPath(packageFile('dist/validators.cjs')))[name];
}

function errorsFrom({ instancePath, schemaPath, keyword, params, message = keyword }: ErrorObject): ValidationError[] {
  const rule = /^#\/allOf\/(\d+)\//.exec(schemaPath);
  if (rule) {
    // A value of the wrong type has an error of its own, and `if` only says that another part of the rule failed.
    return keyword === 'type' || keyword === 'if' ? [] : [{ path: instancePath, message: STANDARD_RULES[+rule[1]][0] }];
  }
  if (keyword === 'additionalProperties') {
    return [{ path: pointerTo(instancePath, params.additionalProperty), message: 'is not allowed here' }];
  }
  const allowed = params.allowedValues ?? params.allowedValue;
  return [{ path: instancePath, message: allowed === undefined ? message : `${message}: ${JSON.stringify(allowed)}` }];
}

/** The one rule of the standard that no schema can state. */
function excessSupport(document: unknown): ValidationError[] {
  const pairs: unknown = (document as Partial<Workspace> | undefined)?.generated?.coChange;
  return (Array.isArray(pairs) ? pairs : []).flatMap((pair, at) =>
    typeof pair?.support === 'number' && pair.support > pair.occurrences
      ? [{ path: `/generated/coChange/${at}/support`, message: 'must not exceed "occurrences"' }]
      : [],
  );
}

function errorsUnder(schema: SchemaName, document: unknown): ValidationError[] {
  const validator = validatorFor(schema);
  validator(document);
  return (validator.errors ?? []).flatMap(errorsFrom);
}

/** Our own schema is the stricter about these, and they are nearly all of the file. */
function withoutRecords(workspace: Workspace): Workspace {
  return { ...workspace, generated: { ...workspace.generated, fileIndex: {}, coChange: [], fragility: [] } };
}

/** Checks a parsed workspace.json 0.3 or 0.4 from any producer; one of ours is held to our own fields too. */
export function validateWorkspace(document: unknown): Validation {
  const ours = isRecord(document) && isRecord(document.generated) && isMined(document as Workspace);
  const found = ours
    ? [...errorsUnder('standard', withoutRecords(document as Workspace)), ...errorsUnder('workspace', document)]
    : errorsUnder('standard', document);
  found.push(...excessSupport(document));
  const errors = [...new Map(found.map((error) => [`${error.path} ${error.message}`, error])).values()];
  return { valid: errors.length === 0, errors };
}

function summarise([first, ...others]: readonly ValidationError[]): ValidationError | undefined {
  if (!first) return undefined;
  const more = others.length > 0 ? `, and ${others.length} more (see \`workspace-miner validate\`)` : '';
  return { path: first.path, message: `${plainText(first.path, 200) || 'the document'} ${first.message}${more}` };
}

/** The first fault in the producer-owned parts. `manual` may take any form that its readers know. */
export function producerProblem(workspace: Omit<Workspace, 'manual'>): ValidationError | undefined {
  return summarise(validateWorkspace({ ...workspace, manual: {} }).errors);
}

/** The first fault that the standard's schema finds in `manual`. */
export function manualProblem(manual: unknown): string | undefined {
  return summarise(errorsUnder('standard', { manual }).filter(({ path }) => path.startsWith('/manual')))?.message;
}

export function requireValid(workspace: Omit<Workspace, 'manual'>, name: string): void {
  const problem = producerProblem(workspace);
  if (problem) throw invalidArtifact(name, problem.message);
}
