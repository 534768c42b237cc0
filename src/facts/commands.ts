// The names that people and scripts type: flags, variables of the environment, Make targets and package scripts.
import { baseName } from '../model/path.js';
import { languageOf } from './file-names.js';
import { LONGEST_LINE } from './words.js';

export interface TypedName {
  kind: 'flag' | 'variable' | 'target' | 'script';
  name: string;
}

const DECLARES_FLAG =
  /\b(?:[oO]ptions?|add_?[aA]rgument|addOption|[fF]lags?\w*|on|long|OPT_\w+)\s*\(|\bcase |\barg\w*(?:\.\w+\(| ===? )|^\s*["']-/;
const FLAG = /["'`](?:-\w,? )?(--[a-z][\w-]+)/g;
/** Libraries that take the name without its dashes. */
const BARE_FLAG =
  /(?:\.option\(|\.long\(|long = |Flags\(\)\.\w+\((?:&[\w.]+, )?|\bflag\.\w+\((?:&[\w.]+, )?|OPT_\w+\(\s*\S+,\s*)["']([a-z][\w-]+)["']/g;
const VARIABLE =
  /(?:\benv(?:iron)?(?:\.get\(|\.fetch\(|::var(?:_os)?\(|\[|\.)|[gG]et_?[eE]nv\w*\(|LookupEnv\(|GetEnvironmentVariable\(|\bENV(?:\[|\.fetch\())\s*["']?([A-Z][A-Z\d]*_[A-Z\d_]+)\b/g;
const TARGETS = /^([\w-][\w ./-]*):(?![:=]?=)/;

export function isMakefile(path: string): boolean {
  return /(?:^|\/)(?:GNU)?[mM]akefile(?:\.\w+)?$|\.mk$/.test(path);
}

/** What a line of this file declares or reads. Whether a key of package.json is a script takes the whole file to tell. */
export function typedNamesOn(path: string, line: string): TypedName[] {
  const all = (kind: TypedName['kind'], pattern: RegExp, lead = ''): TypedName[] =>
    [...line.matchAll(pattern)].map(([, name]) => ({ kind, name: lead + name }));
  if (isMakefile(path)) return (TARGETS.exec(line)?.[1].match(/\S+/g) ?? []).map((name) => ({ kind: 'target', name }));
  if (baseName(path) === 'package.json') return all('script', /^\s*"([\w:.-]+)": *"/g);
  if (!languageOf(path)) return [];
  return [
    ...(DECLARES_FLAG.test(line) ? all('flag', FLAG) : []),
    ...all('flag', BARE_FLAG, '--'),
    ...all('variable', VARIABLE),
  ];
}

function scriptsIn(manifest: string): string[] {
  try {
    return Object.keys(JSON.parse(manifest).scripts ?? {});
  } catch {
    // A manifest that is being typed has none yet.
    return [];
  }
}

export function namesDeclaredIn(path: string, text: string): Set<string> {
  if (baseName(path) === 'package.json') return new Set(scriptsIn(text));
  const lines = text.split('\n');
  // A formatter puts a long call's first argument on a line of its own.
  const joined = lines.map((line, at) => (line.endsWith('(') ? line + (lines[at + 1] ?? '').trim() : line));
  return new Set(
    joined.flatMap((line) => (line.length > LONGEST_LINE ? [] : typedNamesOn(path, line)).map(({ name }) => name)),
  );
}

export function isEnvExample(path: string): boolean {
  return /(?:^|[/.])env(?:\.\w+)?[._-](?:example|sample|template|dist|defaults?)$|(?:^|\/)(?:example|sample)\.env$/i.test(
    path,
  );
}
