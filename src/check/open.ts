import { dirname, isAbsolute, join, relative } from 'node:path';
import { existsIn, throughSymlinks } from '../files/disk.js';
import { assessChange } from '../gate/assess.js';
import type { ChangeAssessment, Waiver } from '../gate/findings.js';
import { locateWorkTree, type WorkTree } from '../git/locate.js';
import { loadSettings, type Settings } from '../settings/settings.js';
import { readWorkspace } from '../workspace/read.js';
import type { Workspace } from '../workspace/standard-model.js';
import { readWaivers } from './waivers/local.js';

/** The gate of one work tree, with its artifact, settings and waivers. */
export interface Gate {
  tree: WorkTree;
  file: string;
  workspace: Workspace;
  settings: Settings;
  waivers: Waiver[];
  /** Paths are absolute, or start from `cwd`, which is the root unless given. */
  assess(paths: readonly string[], cwd?: string): ChangeAssessment;
}

/** The parts of a gate that a caller has already, and that are not read again. */
export interface Known {
  artifact?: Pick<Gate, 'file' | 'workspace'>;
  settings?: Settings;
  waivers?: Waiver[];
}

/** Opens the gate around a folder. The artifact is checked in outline; call `requireValid` where there is time. */
export async function openGate(start: string, known: Known = {}): Promise<Gate> {
  const tree = locateWorkTree(start);
  const { root } = tree;
  const { file, workspace } = known.artifact ?? readWorkspace(root);
  const [settings, waivers] = await Promise.all([
    known.settings ?? loadSettings(root),
    known.waivers ?? readWaivers(tree),
  ]);
  const assess: Gate['assess'] = (paths, cwd) =>
    assessChange(
      workspace,
      paths.map((path) => (isAbsolute(path) ? throughSymlinks(path) : path)),
      {
        root,
        cwd: cwd === undefined ? root : dirname(throughSymlinks(join(cwd, 'file'))),
        exists: (path) => existsIn(root, path),
        silence: settings.silence,
        waivers,
      },
    );
  return { tree, file, workspace, settings, waivers, assess };
}

/** The artifact's path from the repository root. */
export function placeOf({ tree, file }: Gate): string {
  return relative(tree.root, file).replaceAll('\\', '/');
}
