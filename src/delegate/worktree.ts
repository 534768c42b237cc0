// The worktree of a run: HEAD, what the hooks need there, and a baseline of it.
import { copyFileSync, existsSync, mkdirSync, rmdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, posix } from 'node:path';
import { fileURLToPath } from 'node:url';
import { mainCheckout } from '../agents/worktrees.js';
import { type Baseline, writeBaseline } from '../boundary/scope/baseline.js';
import { observe } from '../boundary/scope/observe.js';
import { sandboxFor } from '../boundary/scope/sandbox.js';
import type { Scope } from '../boundary/scope/scope.js';
import type { Gate } from '../check/open.js';
import { existsIn } from '../files/disk.js';
import { PACKAGE_NAME, packageFile } from '../files/package.js';
import type { WorkTree } from '../git/locate.js';
import { placeInWorkTree } from '../git/work-tree.js';
import { MinerError } from '../model/errors.js';
import { isWithin, SETTINGS_PATH } from '../model/path.js';

export const OWN_COMMAND = fileURLToPath(packageFile('dist/cli.js'));
const MOUNT_POINTS = ['.git', '.agents', '.codex', '.aws'];
const MODULES = 'node_modules';
/** The hooks run outside the sandbox, so a task may change neither what they read nor where they look for the tool. */
const GUARDED = ['.agents', '.codex', MODULES];

/** Beside the main checkout, where no test runner or `git clean` of that checkout finds it. */
export function defaultPlace(tree: WorkTree, name: string): string {
  const { root } = mainCheckout(tree) ?? tree;
  return join(dirname(root), `${basename(root)}.delegated`, name);
}

export function requireUnguarded({ allow, allowFiles }: Scope): void {
  const path = [...allow, ...allowFiles].find((one) => GUARDED.some((folder) => isWithin(one, folder)));
  if (path === undefined) return;
  throw new MinerError(
    'BAD_ARGUMENT',
    `${path} decides how the task is checked, so it cannot be delegated.`,
    'Take it out of the scope.',
  );
}

/** Gives a new worktree the evidence, if that is not committed, and this very tool. Returns what it added. */
export function supply(root: string, { tree, place }: Gate): string[] {
  const copied = [place, SETTINGS_PATH].filter((path) => existsSync(join(tree.root, path)) && !existsIn(root, path));
  for (const path of copied) {
    mkdirSync(dirname(placeInWorkTree(root, path)), { recursive: true });
    copyFileSync(placeInWorkTree(tree.root, path), placeInWorkTree(root, path));
  }
  if (existsIn(root, MODULES)) return copied;
  mkdirSync(join(root, MODULES, '.bin'), { recursive: true });
  writeFileSync(join(root, MODULES, '.gitignore'), '*\n');
  symlinkSync(OWN_COMMAND, join(root, MODULES, '.bin', PACKAGE_NAME));
  return [...copied, MODULES];
}

/** The scope's folders are made first, so that the sandbox can open exactly those. */
export async function recordBaseline(root: string, given: Scope, file: string): Promise<Baseline> {
  for (const folder of [...given.allow, ...given.allowFiles.map(dirname)]) {
    mkdirSync(placeInWorkTree(root, folder), { recursive: true });
  }
  const scope = {
    ...given,
    protect: [...new Set([...given.protect, ...GUARDED.filter((path) => existsIn(root, path))])],
  };
  const baseline = { file, root, scope, test: null, ...(await observe(root, scope, file)) };
  writeBaseline(baseline);
  return baseline;
}

/** Codex's sandbox makes these in each open folder to mount over, and leaves them there if a command is killed. */
export function sweepMountPoints(baseline: Baseline): void {
  const open = [...sandboxFor(baseline).rules].flatMap(([folder, isOpen]) => (isOpen ? [folder] : []));
  for (const path of open.flatMap((folder) => MOUNT_POINTS.map((name) => posix.join(folder, name)))) {
    try {
      if (!baseline.files.has(path)) rmdirSync(join(baseline.root, path));
    } catch {
      // It is not there, or it holds something and so is the task's own.
    }
  }
}

export function mayWrite({ allow, allowFiles }: Scope): boolean {
  return allow.length + allowFiles.length > 0;
}
