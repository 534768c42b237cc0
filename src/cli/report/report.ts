import { basename, resolve } from 'node:path';
import { writeAtomically } from '../../files/write.js';
import { findRepository } from '../../git/locate.js';
import { counted } from '../../model/text.js';
import { buildReport } from '../../report/build-report.js';
import { PAGE_MARK, renderPage } from '../../report/page.js';
import { stalenessOf } from '../../report/staleness.js';
import { loadWorkspace } from '../../workspace/load.js';
import { EXIT, type ExitCode, print, printJson, warn } from '../output.js';
import { requireReplaceable } from '../replaceable.js';

const PAGE = { kind: 'a report', mark: PAGE_MARK, remedy: 'Give --out the name of a new file, such as report.html.' };

export async function run({ out, json }: { out: string; json?: boolean }): Promise<ExitCode> {
  const file = resolve(out);
  const root = findRepository('.')?.root ?? process.cwd();
  const workspace = await loadWorkspace(root);
  requireReplaceable(file, PAGE);
  const staleness = await stalenessOf(workspace, root);
  const report = buildReport(workspace, basename(root), staleness ? [staleness] : []);
  await writeAtomically(file, renderPage(report));
  if (staleness) warn(`warning: ${staleness}`);

  const files = report.files.length;
  const fragileFiles = report.files.filter(({ fragile }) => fragile).length;
  if (json) printJson({ file, files, fragileFiles });
  else print(`Wrote ${out}: ${counted(files, 'file')}, ${fragileFiles} fragile. Open it in a browser.`);
  return EXIT.nothingToReport;
}
