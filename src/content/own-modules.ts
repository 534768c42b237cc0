// Whether an import names a module of the repository. A library's module often shares its last name with one of ours.
import { baseName, folderOf } from '../model/path.js';
import type { Import } from './imports.js';
import { type Name, stemOf } from './names.js';
import type { Scene } from './scene.js';

type Test = (parts: string[], importer: Name, scene: Scene) => boolean;

function namesakes(word: string, { withStem, nameOf }: Scene): Name[] {
  return withStem(stemOf(word)).map(nameOf);
}

/** The class, or the class that holds it, lies in the folders that its package spells. */
const inJava: Test = (parts, _, scene) =>
  [parts, parts.slice(0, -1)].some((path) =>
    namesakes(path.at(-1) ?? '', scene).some(({ folder }) => `/${folder}`.endsWith(`/${path.slice(0, -1).join('/')}`)),
  );

/** What lies inside a package cannot be imported by its own name alone. */
const inPython: Test = ([root], _, scene) => {
  const isPackage = (folder: string): boolean => scene.numberOf(`${folder}/__init__.py`) !== undefined;
  const packages = namesakes('__init__', scene).filter(({ folder }) => baseName(folder) === root);
  if (packages.length > 0) return packages.some(({ folder }) => !isPackage(folderOf(folder)));
  return (
    scene.hasFolder(root) || namesakes(root, scene).some(({ ending, folder }) => ending === 'py' && !isPackage(folder))
  );
};

/** The end of the path is a folder of the importer's module, which starts in some folder above it. */
const inGo: Test = (parts, { folder }, scene) => {
  const above = folder === '' ? [] : folder.split('/');
  const isFolder = (path: string[]): boolean => scene.inFolder(path.join('/')).length > 0;
  const starts = Array.from({ length: above.length + 1 }, (_, depth) => above.slice(0, depth)).filter(
    (start) => start.length === 0 || scene.numberOf([...start, 'go.mod'].join('/')) !== undefined,
  );
  return starts.some((start) => parts.some((_, at) => at > 0 && isFolder([...start, ...parts.slice(at)])));
};

/** A package of the workspace, or a folder that imports may start from. */
const inAnyOther: Test = (parts, _, scene) => {
  const root = parts.find((part) => !part.startsWith('@')) ?? '';
  return scene.hasFolder(root) || scene.hasFolder(root.replaceAll('_', '-'));
};

export function isOwnModule(
  { source, isLocal, isStandard }: Import,
  name: string,
  importer: Name,
  scene: Scene,
): boolean {
  if (isLocal || isStandard) return isLocal;
  if (importer.ending === 'java') return inJava([...source.split('.'), name], importer, scene);
  if (importer.ending === 'py') return inPython(source.split('.'), importer, scene);
  return (importer.ending === 'go' ? inGo : inAnyOther)(source.split(/\/|::/), importer, scene);
}
