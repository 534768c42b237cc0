import { join, parse } from 'node:path';
import { stringify } from 'smol-toml';
import { PACKAGE_NAME } from '../../files/package.js';
import { findRepository } from '../../git/locate.js';
import type { Baseline } from './baseline.js';
import { sandboxFor } from './sandbox.js';

const PROFILE_NAME = 'workspace-miner-scope';
/** Codex reads a key with one of these as a glob, unless its rule is nested under ".". */
const GLOB_MARK = /[*?[\]]/;

export type Access = 'read' | 'write' | 'deny';

export interface Permissions {
  extends: ':read-only';
  filesystem: Record<string, Access | { '.': Access }>;
}

/**
 * A Codex permission profile. The rule of the longest matching path wins, and of two for one path the later.
 * Codex runs a command that the person's rules allow, such as `git push`, outside the sandbox, unless the profile
 * denies reading something. So it denies a path where nothing is, at the top of the disk: below a writable
 * folder, Codex would have to create it.
 */
export function permissionsFrom(root: string, rules: readonly (readonly [string, Access])[]): Permissions {
  const denied = [join(parse(root).root, `${PACKAGE_NAME}-denied`), 'deny'] as const;
  const entries = [...rules, denied].map(([path, access]) => [path, GLOB_MARK.test(path) ? { '.': access } : access]);
  return { extends: ':read-only', filesystem: Object.fromEntries(entries) };
}

export function scopeRules(baseline: Baseline): [string, Access][] {
  const { root, file } = baseline;
  // The root, git's folder and the baseline are spelt out because they may lie in the temporary folder.
  const guarded = [join(root, '.git'), ...[findRepository(root)?.commonDir ?? []].flat(), file];
  return [
    [':tmpdir', 'write'],
    ...Array.from(sandboxFor(baseline).rules, ([path, isOpen]): [string, Access] => [
      join(root, path),
      isOpen ? 'write' : 'read',
    ]),
    ...guarded.map((path): [string, Access] => [path, 'read']),
  ];
}

export function codexProfile(baseline: Baseline): string {
  const permissions = { [PROFILE_NAME]: permissionsFrom(baseline.root, scopeRules(baseline)) };
  return stringify({ default_permissions: PROFILE_NAME, permissions });
}
