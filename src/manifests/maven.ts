import { createRequire } from 'node:module';
import type * as Xml from '@rgrove/parse-xml';
import type { Dependency, Manifest } from './manifest.js';

const MAX_DEPTH = 100;

type Element = Xml.XmlElement;

function childrenOf({ children }: Element): Element[] {
  return children.filter((child): child is Element => child.type === 'element');
}

function isTooDeep(element: Element, depth = 1): boolean {
  return depth >= MAX_DEPTH || childrenOf(element).some((child) => isTooDeep(child, depth + 1));
}

function select(element: Element, path: string): Element[] {
  const step = (found: Element[], name: string): Element[] =>
    found.flatMap(childrenOf).filter((child) => child.name === name);
  return path.split('/').reduce(step, [element]);
}

function textAt(element: Element, path: string): string | undefined {
  return select(element, path)[0]?.text.trim();
}

function dependencyOf(element: Element): Dependency {
  return {
    name: `${textAt(element, 'groupId')}:${textAt(element, 'artifactId')}`,
    version: textAt(element, 'version'),
    development: textAt(element, 'scope') === 'test' || textAt(element, 'optional') === 'true',
  };
}

export function readPom(text: string): Manifest {
  const { parseXml } = createRequire(import.meta.url)('@rgrove/parse-xml') as typeof Xml;
  // The parser reads no DTD, so the entities that a file declares are never expanded.
  const project = parseXml(text.trimStart(), { ignoreUndefinedEntities: true }).root;
  if (project?.name !== 'project' || isTooDeep(project)) throw new Error('not a POM');
  const modules = ['modules/module', 'profiles/profile/modules/module'].flatMap((path) => select(project, path));
  const imports = select(project, 'dependencyManagement/dependencies/dependency').filter(
    (managed) => textAt(managed, 'scope') === 'import',
  );
  const properties = select(project, 'properties').flatMap(childrenOf);
  return {
    isPackage: textAt(project, 'packaging') !== 'pom',
    name: textAt(project, 'artifactId'),
    dependencies: [...select(project, 'parent'), ...imports, ...select(project, 'dependencies/dependency')].map(
      dependencyOf,
    ),
    members: modules.length > 0 ? modules.map((module) => module.text.trim().replace(/\/[^/]*\.xml$/, '')) : undefined,
    versions: new Map(properties.map((property) => [`\${${property.name}}`, property.text.trim()])),
  };
}
