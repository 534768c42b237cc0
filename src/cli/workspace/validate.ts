import { relative } from 'node:path';
import { findRepository } from '../../git/locate.js';
import { MinerError } from '../../model/errors.js';
import { counted, plainText } from '../../model/text.js';
import { artifactAt } from '../../workspace/load.js';
import { missingArtifact } from '../../workspace/read.js';
import { readStored } from '../../workspace/stored-file.js';
import { hiddenArtifact } from '../../workspace/target.js';
import { type PlacedError, validateText } from '../../workspace/validate-text.js';
import { EXIT, type ExitCode, print, printJson, warn } from '../output.js';

const MAX_LINES = 100;

function describe(file: string, faults: readonly PlacedError[], label: string): string[] {
  const lines = faults
    .slice(0, MAX_LINES)
    .map(
      ({ path, line, column, message }) =>
        `${file}:${line}:${column}: ${label}${path && `${plainText(path, 300)} `}${message}`,
    );
  return faults.length > MAX_LINES ? [...lines, `and ${faults.length - MAX_LINES} more; --json lists all`] : lines;
}

export async function run(given: string | undefined, { json }: { json?: boolean }): Promise<ExitCode> {
  const found = artifactAt(given ?? '.');
  const file = found === given ? given : relative('.', found);
  const root = found === given ? undefined : findRepository(given ?? '.')?.root;
  const hidden = root === undefined ? undefined : await hiddenArtifact(root);
  const bytes = hidden?.bytes ?? readStored(file);
  if (!bytes && file === given) throw new MinerError('ARTIFACT_MISSING', `There is no ${file}.`, 'Check the spelling.');
  if (!bytes) throw missingArtifact(file);
  const { valid, errors, warnings } = validateText(bytes, file);
  if (json) printJson({ file, valid, errors, warnings });
  else {
    warn(...describe(file, warnings, 'warning: '));
    const verdict = valid ? 'is valid' : `is not a valid workspace.json: ${counted(errors.length, 'error')}`;
    print(...describe(file, errors, ''), `${file} ${verdict}.`);
  }
  return valid ? EXIT.nothingToReport : EXIT.finding;
}
