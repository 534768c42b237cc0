import { type Dependency, type Manifest, membersOf, parseToml, tableAt, textOf } from './manifest.js';

function versionOf(value: unknown): string | undefined {
  return textOf(value) ?? textOf(tableAt(value).version);
}

function dependenciesOf(table: Record<string, unknown>, development: boolean): Dependency[] {
  return Object.entries(table).map(([key, value]) => ({
    name: textOf(tableAt(value).package) ?? key,
    version: tableAt(value).workspace ? `workspace.${key}` : versionOf(value),
    development: development || tableAt(value).optional === true,
  }));
}

export function readCargo(text: string): Manifest {
  const toml = parseToml(text);
  const shared = Object.entries(tableAt(toml, 'workspace', 'dependencies'));
  // Cargo also takes in every path dependency, which `members` need not list.
  const members = membersOf(tableAt(toml, 'workspace'));
  const byPath = [...shared, ...Object.entries(tableAt(toml, 'dependencies'))].flatMap(
    ([, value]) => textOf(tableAt(value).path) ?? [],
  );
  return {
    isPackage: 'package' in toml,
    name: textOf(tableAt(toml, 'package').name),
    dependencies: [toml, ...Object.values(tableAt(toml, 'target'))].flatMap((owner) => [
      ...dependenciesOf(tableAt(owner, 'dependencies'), false),
      ...dependenciesOf(tableAt(owner, 'dev-dependencies'), true),
    ]),
    members: members && [...byPath, ...members],
    versions: new Map(shared.map(([key, value]) => [`workspace.${key}`, versionOf(value) ?? ''])),
  };
}
