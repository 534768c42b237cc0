import { readBaseline } from '../../boundary/scope/baseline.js';
import { isMismatch, type Probe, probeScope } from '../../boundary/scope/probe.js';
import { counted } from '../../model/text.js';
import { EXIT, type ExitCode, print, printJson } from '../output.js';
import { listed } from './lines.js';

function describe(probe: Probe): string {
  const { result, access, path, detail, expected } = probe;
  const remarks = [
    detail,
    isMismatch(probe) && `should be ${expected}`,
    expected === 'either' && result === 'allowed' && 'left to `scope check`',
  ]
    .filter(Boolean)
    .join('; ');
  return `${result.padEnd(7)} ${access.padEnd(5)} ${path}${remarks && ` (${remarks})`}`;
}

export async function run(file: string, { json }: { json?: boolean }): Promise<ExitCode> {
  const probes = probeScope(readBaseline(file));
  const mismatches = probes.filter(isMismatch).length;
  const errors = probes.filter(({ result }) => result === 'error').length;
  const summary = `${counted(probes.length, 'probe')}: ${mismatches} against the scope, ${counted(errors, 'error')}.`;
  if (json) printJson({ probes, mismatches, errors });
  else print(summary, ...listed(probes, describe));
  if (mismatches > 0) return EXIT.finding;
  return errors > 0 ? EXIT.couldNotRun : EXIT.nothingToReport;
}
