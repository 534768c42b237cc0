// The nearest that Codex's sandbox comes to a scope. It opens only folders that exist, and closes only what exists.
import { folderOf } from '../../model/path.js';
import { counted } from '../../model/text.js';
import { kindOf } from '../tree/state.js';
import type { Baseline } from './baseline.js';
import { isProtected, isWritable } from './scope.js';

/** Each closed path is a mount, and the sandbox takes a bounded command line. */
const MAX_CLOSED = 400;

export interface Sandbox {
  /** Paths from the root, each with whether it is writable. The longest that matches decides. */
  rules: Map<string, boolean>;
  /** Folders that are open only because the scope names a file in them, or something yet to be made. */
  widened: Set<string>;
  /** What it leaves for `scope check` to enforce, in sentences. */
  gaps: string[];
}

type Scoped = Pick<Baseline, 'scope' | 'files'>;

function isFolder({ files }: Scoped, path: string): boolean {
  return path === '' || kindOf(files.get(path) ?? '') === 'folder';
}

export function nearestFolder(baseline: Scoped, path: string): string {
  return isFolder(baseline, path) ? path : nearestFolder(baseline, folderOf(path));
}

export function isOpen({ rules }: Pick<Sandbox, 'rules'>, path: string): boolean {
  return rules.get(path) ?? (path !== '' && isOpen({ rules }, folderOf(path)));
}

export function sandboxFor(baseline: Scoped): Sandbox {
  const { scope, files } = baseline;
  const wanted = [...scope.allow, ...scope.allowFiles].filter((path) => isWritable(scope, path));
  const open = new Set(wanted.map((path) => nearestFolder(baseline, path)));
  const widened = new Set([...open].filter((folder) => !isWritable(scope, folder)));
  const rules = new Map([['', false], ...[...open].map((folder) => [folder, true] as const)]);
  const gaps = [...widened].map((folder) => `New files can be made in ${folder || 'the root'}.`);

  // A mount would follow a symlink, and close its target instead.
  const canClose = (path: string): boolean =>
    files.has(path) && ['file', 'folder'].includes(kindOf(files.get(path) ?? ''));
  const neighbours = [...files.keys()].filter(
    (path) => widened.has(folderOf(path)) && !open.has(path) && path !== '.git' && !isWritable(scope, path),
  );
  const foldersFirst = neighbours.toSorted((a, b) => Number(isFolder(baseline, b)) - Number(isFolder(baseline, a)));
  const closed = [...scope.protect.filter(canClose), ...foldersFirst.filter(canClose).slice(0, MAX_CLOSED)];
  for (const path of closed) rules.set(path, false);

  const left = neighbours.filter((path) => !rules.has(path) && !isProtected(scope, path));
  if (left.length > 0)
    gaps.push(`${counted(left.length, 'neighbour')} of the scope can be changed, such as ${left[0]}.`);
  for (const path of scope.protect) {
    if (isOpen({ rules }, path)) gaps.push(`The protected ${path} can be ${files.has(path) ? 'replaced' : 'made'}.`);
  }
  return { rules, widened, gaps };
}
