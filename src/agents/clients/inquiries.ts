// What `doctor` can learn from a client itself. It is apart from the adapters, which every hook loads.
import type { WorkTree } from '../../git/locate.js';
import type { Verdict } from '../doctor/check.js';
import { codexInquiry } from './codex/inquiry.js';

export interface Inquiry {
  /** The checkout that the client reads this one's hooks from. */
  hooksRoot(tree: WorkTree): string;
  /** Whether this process runs in the client's sandbox, where no child can be tried. */
  isConfined(): boolean;
  trust(tree: WorkTree): Promise<Verdict>;
}

export const INQUIRIES: Record<string, Inquiry | undefined> = { codex: codexInquiry };
