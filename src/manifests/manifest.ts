import { createRequire } from 'node:module';
import type * as Toml from 'smol-toml';
import { isRecord } from '../model/json.js';

export type Ecosystem = 'npm' | 'python' | 'go' | 'cargo' | 'maven' | 'gradle' | 'bundler' | 'composer' | 'dotnet';

export interface Dependency {
  name: string;
  /** As written: a range, an address, or a key of some manifest's `versions`. */
  version?: string;
  /** Needed only to build or test the package, or for an optional feature. */
  development: boolean;
}

/** What one file says about its folder. */
export interface Manifest {
  /** False for a file that only gathers or configures packages. */
  isPackage: boolean;
  /** True when the root of a workspace only gathers its members, if it has any. */
  isScaffolding?: boolean;
  /** The folder is a project of its own, even below a workspace that does not list it. */
  isRoot?: boolean;
  name?: string;
  dependencies: Dependency[];
  /** Globs of the workspace's packages, from this folder; `!` excludes. */
  members?: string[];
  /** Versions that dependencies here or below refer to by key. */
  versions?: Map<string, string>;
}

export interface FoundManifest extends Manifest {
  folder: string;
  ecosystem: Ecosystem;
}

/** Parsers are loaded on first use, since most repositories need neither TOML nor YAML. */
export function parseToml(text: string): Record<string, unknown> {
  return (createRequire(import.meta.url)('smol-toml') as typeof Toml).parse(text);
}

/** The table at a path of keys; empty when there is none. */
export function tableAt(value: unknown, ...keys: string[]): Record<string, unknown> {
  const found = keys.reduce((table, key) => (isRecord(table) ? table[key] : undefined), value);
  return isRecord(found) ? found : {};
}

export function textOf(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined;
}

export function textsOf(value: unknown): string[] {
  return Array.isArray(value) ? value.filter((item) => typeof item === 'string') : [];
}

/** The members of a workspace table with `members` and `exclude`, as Cargo and uv write it. */
export function membersOf({ members, exclude }: Record<string, unknown>): string[] | undefined {
  return Array.isArray(members) ? [...textsOf(members), ...textsOf(exclude).map((glob) => `!${glob}`)] : undefined;
}
