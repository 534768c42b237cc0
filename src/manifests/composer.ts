import { isRecord, parseJson } from '../model/json.js';
import { type Dependency, type Manifest, tableAt, textOf } from './manifest.js';

function dependenciesOf(table: unknown, development: boolean): Dependency[] {
  return Object.entries(tableAt(table)).map(([name, version]) => ({
    name: name.toLowerCase(),
    version: textOf(version),
    development,
  }));
}

export function readComposer(text: string): Manifest {
  const json = parseJson(text, { comments: true });
  if (!isRecord(json)) throw new Error('not an object');
  return {
    isPackage: true,
    name: textOf(json.name),
    dependencies: [...dependenciesOf(json.require, false), ...dependenciesOf(json['require-dev'], true)],
  };
}
