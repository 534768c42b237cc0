import type { WorkTree } from '../../../git/locate.js';
import { messageOf } from '../../../model/errors.js';
import { fail, pass, unknown, type Verdict } from '../../doctor/check.js';
import type { Inquiry } from '../inquiries.js';
import { AppServer, isInCodexSandbox } from './app-server.js';
import { codex } from './codex.js';
import { hooksRoot, hookTrust } from './trust.js';

const ASKING_MS = 20_000;

async function trust(tree: WorkTree): Promise<Verdict> {
  const signal = AbortSignal.timeout(ASKING_MS);
  try {
    const { ours, obstacle } = await AppServer.with({ cwd: tree.root, signal }, (server) =>
      hookTrust(server, tree, signal),
    );
    if (obstacle === undefined && ours.length > 0) return pass('Codex lists the hooks as trusted.');
    return fail(`${obstacle ?? 'Codex lists no hook of ours.'} ${codex.howToTrust}`);
  } catch (error) {
    return unknown(`Only Codex knows, and it could not be asked: ${messageOf(error)} ${codex.howToTrust}`);
  }
}

export const codexInquiry: Inquiry = { hooksRoot, isConfined: isInCodexSandbox, trust };
