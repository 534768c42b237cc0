import { PathResolver } from '../../check/given-paths.js';
import { openGate } from '../../check/open.js';
import { addWaivers } from '../../check/waivers/local.js';
import { isReason, trailerFor } from '../../check/waivers/trailers.js';
import { MinerError } from '../../model/errors.js';
import { EXIT, type ExitCode, print } from '../output.js';

const MAX_REASON_LENGTH = 1000;

export async function run(names: string[], options: { reason: string }): Promise<ExitCode> {
  const reason = options.reason.trim().replace(/\s+/g, ' ');
  if (reason === '' || reason.length > MAX_REASON_LENGTH) {
    throw new MinerError('BAD_ARGUMENT', `A reason has 1 to ${MAX_REASON_LENGTH} characters.`, 'Say why in a line.');
  }
  if (!isReason(reason))
    throw new MinerError('BAD_ARGUMENT', 'The reason is only a placeholder.', 'Say why in a line.');
  const gate = await openGate(process.cwd());
  const resolver = await PathResolver.open(gate);
  const paths = names.map((name) => resolver.resolve(name, [process.cwd()]));
  const slip = paths.find(({ kind, given }) => kind !== 'file' && !(kind === 'folder' && given.endsWith('/')));
  if (slip) throw new MinerError('BAD_ARGUMENT', resolver.describeSlip(slip), 'Nothing was waived; name a file.');
  const waivers = [...new Set(paths.map(({ path }) => path))].map((path) => ({ path, reason }));
  await addWaivers(gate.tree, waivers);
  print(
    ...waivers.map(({ path }) => `Waived ${path} until the next commit.`),
    '`check --base` does not see local waivers. For it, end the commit message with:',
    '',
    ...waivers.map(trailerFor),
  );
  return EXIT.nothingToReport;
}
