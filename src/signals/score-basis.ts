import { ROLE_WEIGHT } from './fragility.js';
import type { Role } from './roles.js';

const KINDS: Record<Role, string> = {
  production: 'Code',
  test: 'A test',
  docs: 'A page of documentation',
  manifest: 'A manifest',
  config: 'A configuration file',
  changelog: 'A changelog',
  lockfile: 'A lockfile',
  generated: 'A generated file',
};

/** Why a file's fragility is not just its number of changes. */
export function scoreBasis(role: Role): string {
  const weight = ROLE_WEIGHT[role];
  if (weight === 0) return `${KINDS[role]} scores 0 however often it changes, since it only follows other files.`;
  const basis = 'Recent commits of few files count most, and those of bots not at all.';
  return weight === 1
    ? basis
    : `${basis} ${KINDS[role]} mostly follows other files, so its changes count ${100 * weight}% as much as code's.`;
}
