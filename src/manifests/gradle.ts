// Build scripts are programs, so only their usual literal forms are found.
import { type Dependency, type Manifest, parseToml, tableAt, textOf } from './manifest.js';

const COORDINATES = /^[ \t{]*(\w+)[ (]+(?:\w+\()?["']([\w.-]+:[\w.-]+)(?::([^"'\n]*))?["']/gm;
const NAMED_PARTS =
  /\b(\w+)[ (]+group ?[:=] ?["'](.+?)["'], ?name ?[:=] ?["'](.+?)["'](?:, ?version ?[:=] ?["'](.+?)["'])?/g;
const PLUGIN = /\b(?:id|apply plugin:)[ (]+["']([\w.-]+)["']\)?(?: +version[ (]+["']([^"'\n]+)["'])?/g;

function withoutComments(script: string): string {
  return script.replace(/(^|\s)(?:\/\*.*?(?:\*\/|$)|\/\/[^\n]*)/gs, '$1');
}

export function readGradleBuild(text: string): Manifest {
  const script = withoutComments(text).replace(/[{;]/g, '$&\n');
  const declared = (configuration: string, name: string, version?: string): Dependency => ({
    name,
    version,
    development: /test/i.test(configuration),
  });
  const dependencies = [
    ...[...script.matchAll(PLUGIN)].map(([, id, version]) => declared('plugin', `${id}:plugin`, version)),
    ...[...script.matchAll(COORDINATES)].map(([, configuration, name, version]) =>
      declared(configuration, name, version),
    ),
    ...[...script.matchAll(NAMED_PARTS)].map(([, configuration, group, name, version]) =>
      declared(configuration, `${group}:${name}`, version),
    ),
  ];
  return { isPackage: true, isScaffolding: true, dependencies };
}

export function readGradleSettings(text: string): Manifest {
  const script = withoutComments(text);
  const lists = [...script.matchAll(/\binclude(?:Build)?\b[\s(]*((?:["'][^"'\n]+["'][\s,]*)+)/g)];
  const projects = lists.flatMap(([, list]) => list.match(/[^"'\s,]+/g) ?? []);
  // A script that computes its projects or moves their folders does not say where they are.
  const isLiteral = !/projectDir|buildFileName|\$/.test(script) && projects.length > 0;
  return {
    isPackage: false,
    name: /rootProject\.name\s*=\s*["']([^"']+)["']/.exec(script)?.[1],
    dependencies: [],
    members: isLiteral ? projects.map((project) => project.replace(/^:/, '').replaceAll(':', '/')) : undefined,
  };
}

export function readVersionCatalog(text: string): Manifest {
  const toml = parseToml(text);
  const dependencyOf = (entry: unknown): Dependency => {
    const [first, second, third] = textOf(entry)?.split(':') ?? [];
    if (first) return { name: `${first}:${second}`, version: third ?? second, development: false };
    const { module, group, name, id, version } = tableAt(entry);
    return {
      name: textOf(module) ?? `${textOf(group) ?? textOf(id)}:${textOf(name) ?? 'plugin'}`,
      version: textOf(version) ?? textOf(tableAt(toml, 'versions')[textOf(tableAt(version).ref) ?? '']),
      development: false,
    };
  };
  const entries = ['plugins', 'libraries'].flatMap((section) => Object.values(tableAt(toml, section)));
  return { isPackage: false, dependencies: entries.map(dependencyOf) };
}
