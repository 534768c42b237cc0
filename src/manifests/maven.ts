import type { Dependency, Manifest } from './manifest.js';

const MAX_DEPTH = 100;

interface Element {
  name: string;
  text: string;
  children: Element[];
}

/** A POM needs only elements and their text, so entities are never expanded. */
function parseElements(xml: string): Element {
  const open: Element[] = [{ name: '', text: '', children: [] }];
  const tokens = /<!--.*?(?:-->|$)|<!\[CDATA\[.*?(?:\]\]>|$)|<(\/?)([\w:.-]+)(?:\s[^<>]*?)?(\/?)>|([^<]+)/gs;
  for (const [, closing, name, empty, text] of xml.matchAll(tokens)) {
    const parent = open[open.length - 1];
    if (text) parent.text += text.trim();
    else if (closing && open.pop()?.name !== name) throw new Error('mismatched tags');
    else if (name && !closing) {
      const element = { name, text: '', children: [] };
      parent.children.push(element);
      if (!empty && open.push(element) > MAX_DEPTH) throw new Error('nested too deeply');
    }
  }
  if (open.length !== 1) throw new Error('unclosed tag');
  return open[0];
}

function select(element: Element, path: string): Element[] {
  const step = (found: Element[], name: string): Element[] =>
    found.flatMap(({ children }) => children.filter((child) => child.name === name));
  return path.split('/').reduce(step, [element]);
}

function textAt(element: Element, path: string): string | undefined {
  return select(element, path)[0]?.text;
}

function dependencyOf(element: Element): Dependency {
  return {
    name: `${textAt(element, 'groupId')}:${textAt(element, 'artifactId')}`,
    version: textAt(element, 'version'),
    development: textAt(element, 'scope') === 'test' || textAt(element, 'optional') === 'true',
  };
}

export function readPom(text: string): Manifest {
  const [project] = select(parseElements(text), 'project');
  if (!project) throw new Error('no project element');
  const modules = ['modules/module', 'profiles/profile/modules/module'].flatMap((path) => select(project, path));
  const imports = select(project, 'dependencyManagement/dependencies/dependency').filter(
    (managed) => textAt(managed, 'scope') === 'import',
  );
  const properties = select(project, 'properties').flatMap(({ children }) => children);
  return {
    isPackage: textAt(project, 'packaging') !== 'pom',
    name: textAt(project, 'artifactId'),
    dependencies: [...select(project, 'parent'), ...imports, ...select(project, 'dependencies/dependency')].map(
      dependencyOf,
    ),
    members: modules.length > 0 ? modules.map((module) => module.text.replace(/\/[^/]*\.xml$/, '')) : undefined,
    versions: new Map(properties.map((property) => [`\${${property.name}}`, property.text])),
  };
}
