import type { Dependency, Manifest } from './manifest.js';
import { childrenOf, type Element, parseRoot, select, textAt } from './xml.js';

function dependencyOf(element: Element): Dependency {
  return {
    name: `${textAt(element, 'groupId')}:${textAt(element, 'artifactId')}`,
    version: textAt(element, 'version'),
    development: textAt(element, 'scope') === 'test' || textAt(element, 'optional') === 'true',
  };
}

export function readPom(text: string): Manifest {
  const project = parseRoot(text, 'project');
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
