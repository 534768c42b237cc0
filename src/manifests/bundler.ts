// Gemfiles and gemspecs are programs, so only their usual literal forms are found.
import type { Dependency, Manifest } from './manifest.js';

const NAME_AND_VERSIONS = /^[ (]*(?:["']|%q<)([\w.-]+)["'>](?:\.freeze)?((?:, *\[?["'][^"']*["'])*)/;
const DEVELOPMENT_GROUPS = /\bgroups?\b(?!.*\b(?:production|default)\b)/;

function dependencyIn(call: string, development: boolean): Dependency[] {
  const [, name, versions] = NAME_AND_VERSIONS.exec(call) ?? [];
  if (!name) return [];
  const constraints = [...versions.matchAll(/["']([^"']*)["']/g)].map(([, constraint]) => constraint);
  return [{ name, version: constraints.join(', '), development }];
}

function statementsOf(text: string): string[] {
  return text.split('\n').map((line) => line.replace(/(?:^|\s)#.*/, '').trim());
}

export function readGemfile(text: string): Manifest {
  const statements = statementsOf(text);
  // Beside a gemspec, the Gemfile holds only what the gem's developers need.
  const blocks = [statements.some((line) => /^gemspec\b/.test(line))];
  const dependencies: Dependency[] = [];
  for (const line of statements) {
    const development = blocks[blocks.length - 1] || DEVELOPMENT_GROUPS.test(line);
    if (/^gem\b/.test(line)) dependencies.push(...dependencyIn(line.slice('gem'.length), development));
    if (/^(?:if|unless|case|begin|def)\b|\bdo(?: *\|[^|]*\|)?$/.test(line)) blocks.push(development);
    if (/(?:^|; *)end\b/.test(line) && blocks.length > 1) blocks.pop();
  }
  return { isPackage: true, dependencies };
}

export function readGemspec(text: string, fileName: string): Manifest {
  const dependencies = statementsOf(text).flatMap((line) => {
    const [, kind, call] = /\.add_(runtime_|development_)?dependency(.*)/.exec(line) ?? [];
    return call ? dependencyIn(call, kind === 'development_') : [];
  });
  return { isPackage: true, name: fileName.replace(/\.gemspec$/, ''), dependencies };
}
