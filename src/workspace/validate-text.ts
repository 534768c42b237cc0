// Validation of a file, with a line and a column for each fault.
import { isUtf8 } from 'node:buffer';
import { markedEncoding } from '../files/decode.js';
import { JsonSyntaxError } from '../model/json.js';
import { contentWarnings } from './content-warnings.js';
import { type Member, membersOf, pointerLocator, pointerTo } from './json-spans.js';
import { parseDocument, refuseNewer } from './read.js';
import { decodeStored } from './stored-file.js';
import { type ValidationError, validateWorkspace } from './validate.js';

export interface PlacedError extends ValidationError {
  line: number;
  column: number;
}

interface FileValidation {
  valid: boolean;
  errors: PlacedError[];
  /** What the schema allows but readers trip over. */
  warnings: PlacedError[];
}

type Fault = ValidationError & { offset: number };

function placed(text: string, faults: readonly Fault[]): PlacedError[] {
  let line = 1;
  let lineStart = 0;
  let lineEnd = text.indexOf('\n');
  return faults
    .toSorted((a, b) => a.offset - b.offset)
    .map(({ path, message, offset }) => {
      for (; lineEnd >= 0 && lineEnd < offset; line++) {
        lineStart = lineEnd + 1;
        lineEnd = text.indexOf('\n', lineStart);
      }
      return { path, line, column: offset - lineStart + 1, message };
    });
}

/** Repeated keys where people write: at the top level and within `manual`. */
function repeatedKeys(text: string, members: readonly Member[], parent: string): Fault[] {
  const seen = new Set<string>();
  return members.flatMap(({ key, keyStart, start }) => {
    const path = pointerTo(parent, key);
    const own = seen.has(key)
      ? [{ path, offset: keyStart, message: 'is repeated, and readers see only the last' }]
      : [];
    seen.add(key);
    return parent === '' && key !== 'manual' ? own : [...own, ...repeatedKeys(text, membersOf(text, start), path)];
  });
}

function encodingWarnings(bytes: Buffer): Fault[] {
  if (isUtf8(bytes) && !markedEncoding(bytes)) return [];
  return [{ path: '', offset: 0, message: 'other readers need the file in UTF-8 without a byte order mark' }];
}

export function validateText(bytes: Buffer, name: string): FileValidation {
  let text = bytes.toString();
  try {
    text = decodeStored(bytes);
    const document = parseDocument(text);
    refuseNewer(document, name);
    const warnings = [...encodingWarnings(bytes), ...repeatedKeys(text, membersOf(text), '')];
    const { valid, errors } = validateWorkspace(document);
    const offsetOf = pointerLocator(text);
    const located = (error: ValidationError): Fault => ({ ...error, offset: offsetOf(error.path) });
    return {
      valid,
      errors: placed(text, errors.map(located)),
      warnings: placed(text, [...warnings, ...contentWarnings(document).map(located)]),
    };
  } catch (error) {
    if (!(error instanceof JsonSyntaxError)) throw error;
    const errors = placed(text, [{ path: '', offset: error.offset, message: error.problem }]);
    return { valid: false, errors, warnings: [] };
  }
}
