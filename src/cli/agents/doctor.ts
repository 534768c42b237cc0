import { examine } from '../../agents/doctor/doctor.js';
import { locateWorkTree } from '../../git/locate.js';
import { EXIT, type ExitCode, print, printJson } from '../output.js';

export async function run({ json, runCustom = false }: { json?: boolean; runCustom?: boolean }): Promise<ExitCode> {
  const checks = await examine(locateWorkTree('.'), '.', runCustom);
  const width = Math.max(...checks.map(({ name }) => name.length));
  if (json) printJson({ checks });
  else print(...checks.map(({ status, name, detail }) => `${status.padEnd(7)}  ${name.padEnd(width)}  ${detail}`));
  return checks.some(({ status }) => status === 'fail') ? EXIT.finding : EXIT.nothingToReport;
}
