import { createRequire } from 'node:module';
import type * as Yaml from 'yaml';
import { isRecord, parseJson } from '../model/json.js';
import { type Dependency, type Manifest, tableAt, textOf, textsOf } from './manifest.js';

const DEEP_YAML = /^[ \t?:-]{200}|(?:: [^:\n]{0,100}){100}/m;
const MAX_YAML_BRACKETS = 300;

function catalogKey(catalog: string, name: string): string {
  return `catalog:${catalog || 'default'}:${name}`;
}

function catalogVersions(owner: unknown): Map<string, string> {
  const catalogs = Object.entries({ default: tableAt(owner, 'catalog'), ...tableAt(owner, 'catalogs') });
  return new Map(
    catalogs.flatMap(([catalog, versions]) =>
      Object.entries(tableAt(versions)).map(([name, version]) => [catalogKey(catalog, name), textOf(version) ?? '']),
    ),
  );
}

function dependenciesOf(table: unknown, development: boolean): Dependency[] {
  return Object.entries(tableAt(table)).map(([name, written]) => ({
    name,
    version: textOf(written)?.replace(/^catalog:(.*)$/, (_, catalog) => catalogKey(catalog, name)),
    development,
  }));
}

export function readPackageJson(text: string): Manifest {
  const json = parseJson(text, { comments: true });
  if (!isRecord(json)) throw new Error('not an object');
  const workspaces = isRecord(json.workspaces) ? json.workspaces.packages : json.workspaces;
  const peers = dependenciesOf(json.peerDependencies, false).filter(
    ({ name }) => !tableAt(json, 'peerDependenciesMeta', name).optional,
  );
  const dependencies = [
    ...dependenciesOf(json.dependencies, false),
    ...dependenciesOf(json.devDependencies, true),
    ...peers,
  ];
  return {
    // A bare {"type": "module"} only tells Node how to read a folder.
    isPackage: 'name' in json || 'scripts' in json || dependencies.length > 0,
    isScaffolding: json.private === true || !('main' in json || 'exports' in json || 'bin' in json),
    name: textOf(json.name),
    dependencies,
    members: Array.isArray(workspaces) ? textsOf(workspaces) : undefined,
    versions: new Map([...catalogVersions(json), ...catalogVersions(json.workspaces)]),
  };
}

function parseYaml(text: string): Record<string, unknown> {
  // The parser recurses, and running out of stack inside it can end the process.
  if (DEEP_YAML.test(text) || text.split(/[[{]/).length > MAX_YAML_BRACKETS) throw new Error('nested too deeply');
  const { parse } = createRequire(import.meta.url)('yaml') as typeof Yaml;
  return tableAt(parse(text, { schema: 'failsafe', logLevel: 'error', prettyErrors: false, uniqueKeys: false }));
}

export function readYarnSettings(text: string): Manifest {
  return { isPackage: false, dependencies: [], versions: catalogVersions(parseYaml(text)) };
}

export function readPnpmWorkspace(text: string): Manifest {
  const yaml = parseYaml(text);
  const members = Array.isArray(yaml.packages) ? textsOf(yaml.packages) : undefined;
  return { isPackage: false, isRoot: true, dependencies: [], members, versions: catalogVersions(yaml) };
}
