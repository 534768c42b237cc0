import { posix } from 'node:path';
import picomatch from 'picomatch';
import { folderOf, isWithin } from '../model/path.js';
import type { FoundManifest } from './manifest.js';

/** Folders whose manifests describe something other than the project. */
const INCIDENTAL = new RegExp(
  `^(?:${[
    '\\..*|__\\w+__|node_modules|bower_components|site-packages|venv|dist|buildSrc|build-logic',
    'vendor(?:ed)?|third[_-]?party|3rdparty|external|deps|contrib|subprojects',
    '(?:.*[_.-])?(?:tests|fixtures?|examples?|samples?|templates|playgrounds?|demos?|benchmarks?|e2e)',
    '(?:template|example|sample|fixture|tests|playground|demo)[_-].*',
    'test|testing|(?:unit|integration|functional|e2e|smoke|system)[_-]?test(?:s|ing)?|.*[.](?:\\w*tests|test|specs)|testdata|test[_-]?(?:data|cases|projects?|apps?)|specs?|t|template|starters?|skeletons?|bench(?:es)?|fuzz',
    'docs?|documentation|website|scripts|hack|\\{\\{.*',
  ].join('|')})$`,
  'i',
);
/** Directly below these, a folder is a package whatever its name, as in packages/template. */
const PACKAGE_FOLDERS = /^(?:packages|crates|apps|libs|modules|services)$/;
const TOOL_FOLDER = /^(?:tools?|tooling|utils?|internal)(?:\/|$)/;

export function isIncidental(folder: string): boolean {
  const names = folder.split('/');
  return names.some((name, depth) => INCIDENTAL.test(name) && !PACKAGE_FOLDERS.test(names[depth - 1] ?? ''));
}

function keyOf({ ecosystem, folder }: Pick<FoundManifest, 'ecosystem' | 'folder'>): string {
  return `${ecosystem} ${folder}`;
}

/** One for each folder and ecosystem: package.json with pnpm-workspace.yaml, or a Gemfile with its gemspec. */
export function joinedByFolder(manifests: readonly FoundManifest[]): FoundManifest[] {
  const joined = new Map<string, FoundManifest>();
  for (const manifest of manifests) {
    const earlier = joined.get(keyOf(manifest));
    joined.set(keyOf(manifest), {
      ...manifest,
      ...(earlier && {
        isPackage: earlier.isPackage || manifest.isPackage,
        isScaffolding: earlier.isScaffolding ?? manifest.isScaffolding,
        isRoot: earlier.isRoot || manifest.isRoot,
        name: earlier.name ?? manifest.name,
        dependencies: [...earlier.dependencies, ...manifest.dependencies],
        members: manifest.members ?? earlier.members,
        versions: new Map([...(earlier.versions ?? []), ...(manifest.versions ?? [])]),
      }),
    });
  }
  return [...joined.values()];
}

function memberMatcher({ folder, members = [] }: FoundManifest): (candidate: string) => boolean {
  const matcher = (globs: string[]): ((path: string) => boolean) =>
    picomatch(
      globs.map((glob) => posix.join('.', glob.replaceAll('\\', '/')).replace(/\/$/, '')),
      { dot: true, windows: false, nonegate: true },
    );
  const isIncluded = matcher(members.filter((glob) => !glob.startsWith('!')));
  const isExcluded = matcher(members.filter((glob) => glob.startsWith('!')).map((glob) => glob.slice(1)));
  return (candidate) => {
    const relative = folder === '' ? candidate : candidate.slice(folder.length + 1);
    return isIncluded(relative) && !isExcluded(relative);
  };
}

/** Unless a workspace lists it, leaves out a manifest below a workspace of its ecosystem or in a folder of tools. */
export function withoutStrays(manifests: readonly FoundManifest[]): FoundManifest[] {
  const workspaces = new Map(manifests.filter(({ members }) => members).map((it) => [keyOf(it), memberMatcher(it)]));
  return manifests.filter(({ ecosystem, folder, members, isRoot }) => {
    const answers: (boolean | undefined)[] = [];
    for (let above = folder; above !== ''; above = folderOf(above)) {
      answers.push(workspaces.get(keyOf({ ecosystem, folder: folderOf(above) }))?.(folder));
    }
    if (members !== undefined || isRoot || answers.includes(true)) return true;
    return !answers.includes(false) && !TOOL_FOLDER.test(folder);
  });
}

/** Members may also lie beside their workspace, as `../shared` does. */
function isMember({ folder, members = [] }: FoundManifest, other: FoundManifest): boolean {
  return members.some((glob) => glob.startsWith('..')) || (members.length > 0 && isWithin(other.folder, folder));
}

export function packagesAmong(manifests: readonly FoundManifest[]): FoundManifest[] {
  const gathers = (root: FoundManifest): boolean =>
    root.members !== undefined &&
    root.isScaffolding === true &&
    !root.members.some((glob) => /^\.\/?$/.test(glob)) &&
    manifests.some(
      (other) => other !== root && other.ecosystem === root.ecosystem && other.isPackage && isMember(root, other),
    );
  return manifests.filter((manifest) => manifest.isPackage && !gathers(manifest));
}
