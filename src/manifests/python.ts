import { type Dependency, type Manifest, membersOf, parseToml, tableAt, textOf, textsOf } from './manifest.js';

const REQUIREMENT = /^\s*([a-z\d][\w.-]*)\s*(?:\[[^\]]*\])?\s*\(?([^;#)\\]*)/i;

function normalName(name: string): string {
  return name.toLowerCase().replace(/[_.-]+/g, '-');
}

function fromRequirements(lines: readonly string[], development: boolean): Dependency[] {
  return lines.flatMap((line) => {
    const [, name, version] = REQUIREMENT.exec(line) ?? [];
    return name ? [{ name: normalName(name), version: version.split(' --')[0], development }] : [];
  });
}

/** Poetry and Pipenv map a name to a version, or to a table with one. */
function fromTable(table: Record<string, unknown>, development: boolean): Dependency[] {
  return Object.entries(table).map(([name, value]) => ({
    name: normalName(name),
    version: textOf(value) ?? textOf(tableAt(value).version),
    development: development || tableAt(value).optional === true,
  }));
}

export function readPyproject(text: string): Manifest {
  const toml = parseToml(text);
  const project = tableAt(toml, 'project');
  const poetry = tableAt(toml, 'tool', 'poetry');
  const groups = [
    tableAt(project, 'optional-dependencies'),
    tableAt(toml, 'dependency-groups'),
    tableAt(toml, 'tool', 'pdm', 'dev-dependencies'),
    [tableAt(toml, 'tool', 'uv')['dev-dependencies']],
  ].flatMap((table) => Object.values(table));
  const name = textOf(project.name) ?? textOf(poetry.name);
  return {
    isPackage: name !== undefined || 'build-system' in toml,
    name,
    dependencies: [
      ...fromRequirements(textsOf(project.dependencies), false),
      ...fromTable(tableAt(poetry, 'dependencies'), false),
      ...fromRequirements(groups.flatMap(textsOf), true),
      ...fromTable(tableAt(poetry, 'dev-dependencies'), true),
      ...Object.values(tableAt(poetry, 'group')).flatMap((group) => fromTable(tableAt(group, 'dependencies'), true)),
    ],
    members: membersOf(tableAt(toml, 'tool', 'uv', 'workspace')),
  };
}

export function readPipfile(text: string): Manifest {
  const toml = parseToml(text);
  const dependencies = [
    ...fromTable(tableAt(toml, 'packages'), false),
    ...fromTable(tableAt(toml, 'dev-packages'), true),
  ];
  return { isPackage: true, dependencies };
}

export function readRequirements(text: string, fileName: string): Manifest {
  const development = /dev|test|doc|lint|ci\b|local/.test(fileName);
  return { isPackage: !development, dependencies: fromRequirements(text.split('\n'), development) };
}

/** setup.py is a program, so only a literal name and a literal list are found. */
export function readSetupScript(text: string): Manifest {
  const call = text.split(/\bsetup\(/)[1];
  const list = /install_requires\s*=\s*\[((?:[^[\]]|\[[^[\]]*\])*)\]/.exec(text)?.[1] ?? '';
  const requirements = [...list.replace(/#.*/g, '').matchAll(/"([^"]*)"|'([^']*)'/g)].map(([, a, b]) => a ?? b);
  return {
    isPackage: call !== undefined,
    name: /\bname\s*=\s*["']([^"']+)["']/.exec(call ?? '')?.[1],
    dependencies: fromRequirements(requirements, false),
  };
}

export function readSetupConfig(text: string): Manifest {
  const name = /^name *[=:] *(\S+)/m.exec(text.split(/^\[metadata\]/m)[1]?.split(/^\[/m)[0] ?? '')?.[1];
  const list = /^install_requires *[=:](.*(?:\n[ \t].*)*)/m.exec(text)?.[1] ?? '';
  return { isPackage: name !== undefined, name, dependencies: fromRequirements(list.split('\n'), false) };
}
