// Keeps the repository's formatters off our files. The artifact has one record a line, so that its diffs can be read;
// a formatter would spread it over many times as many, and fail the repository's lint until it did.
import { readdirSync } from 'node:fs';
import { bodyOf, jsonObjectOf, readConfig, understood } from '../agents/install/config-file.js';
import { withMember } from '../agents/install/json-edits.js';
import { isRecord, jsonc } from '../model/json.js';
import { ARTIFACT_PATH, SETTINGS_PATH } from '../model/path.js';
import { type Step, withLines, withYamlKey, yaml } from './plan.js';

const OUR_FILES = [ARTIFACT_PATH, SETTINGS_PATH];
const PRE_COMMIT = '.pre-commit-config.yaml';
/** Hooks that rewrite or refuse a large JSON file which quotes commit subjects. */
const MEDDLING_HOOKS = /\bid:\s*["']?(?:pretty-format-json|check-added-large-files|codespell|typos|cspell)/;

interface JsonFormatter {
  name: string;
  files: string[];
  /** Where its list of exceptions is, and what the list must hold. */
  list(config: Record<string, unknown>): { place: string[]; entries: string[] };
}

function biomeList({ $schema, files }: Record<string, unknown>): { place: string[]; entries: string[] } {
  const { ignore, include, includes } = isRecord(files) ? files : ({} as Record<string, unknown>);
  if (ignore || include || /\/schemas\/1\./.test(String($schema)))
    return { place: ['files', 'ignore'], entries: OUR_FILES };
  return {
    place: ['files', 'includes'],
    entries: [...(includes ? [] : ['**']), ...OUR_FILES.map((path) => `!${path}`)],
  };
}

const JSON_FORMATTERS: JsonFormatter[] = [
  { name: 'Biome', files: ['biome.json', 'biome.jsonc', '.biome.json', '.biome.jsonc'], list: biomeList },
  {
    name: 'dprint',
    files: ['dprint.json', 'dprint.jsonc', '.dprint.json', '.dprint.jsonc'],
    list: () => ({ place: ['excludes'], entries: OUR_FILES }),
  },
  {
    name: 'deno fmt',
    files: ['deno.json', 'deno.jsonc'],
    list: () => ({ place: ['fmt', 'exclude'], entries: OUR_FILES }),
  },
];

/** A list on one line stays on one while it fits, and a longer one gets a line for each entry, as formatters have it. */
function withEntries(text: string, place: string[], entries: readonly string[]): string {
  const listIn = (source: string) => {
    const root = jsonc().parseTree(source, [], { allowTrailingComma: true });
    return root && jsonc().findNodeAtLocation(root, place);
  };
  const found = listIn(text);
  if (found && found.type !== 'array') throw new Error(`"${place.join('.')}" is not a list`);
  const present: unknown[] = found ? jsonc().getNodeValue(found) : [];
  const missing = entries.filter((entry) => !present.includes(entry));
  if (missing.length === 0) return text;
  const base = found ? text : withMember(text, place, []);
  const { offset, length } = listIn(base) ?? { offset: 0, length: 0 };
  const [start, list, end] = [base.slice(0, offset), base.slice(offset, offset + length), base.slice(offset + length)];
  if (list.includes('\n') || jsonc().stripComments(list) !== list)
    return missing.reduce((so, entry) => withMember(so, [...place, -1], entry), base);
  const all = [...present, ...missing];
  const inline = `[${all.map((entry) => JSON.stringify(entry)).join(', ')}]`;
  const width = Number(/"lineWidth"\s*:\s*(\d+)/.exec(text)?.[1] ?? 80);
  const lead = start.slice(start.lastIndexOf('\n') + 1).replaceAll('\t', '  ');
  if (lead.length + inline.length < width) return start + inline + end;
  return all.reduce<string>((so, entry) => withMember(so, [...place, -1], entry), `${start}[]${end}`);
}

function jsonStep(root: string, path: string, { name, list }: JsonFormatter): Step {
  const before = readConfig(root, path) ?? '';
  const body = bodyOf(before);
  const edited = understood(path, () => {
    const { place, entries } = list(jsonObjectOf(body));
    return withEntries(body.trim() === '' ? '{}\n' : body, place, entries);
  });
  const after = before.slice(0, before.length - body.length) + edited;
  return { path, before, after, purpose: `keeps ${name} off the artifact` };
}

/** Oxfmt reads Prettier's ignore file too. */
function prettierStep(root: string, names: readonly string[]): Step | undefined {
  const mentions = ['package.json', PRE_COMMIT].map((path) => readConfig(root, path) ?? '').join('\n');
  const signs = [...names.filter((name) => name.startsWith('.') || name.includes('.config.')), mentions].join('\n');
  const name = (/prettier/.test(signs) && 'Prettier') || (/oxfmt/.test(signs) && 'Oxfmt');
  if (!name) return undefined;
  const path = '.prettierignore';
  const before = readConfig(root, path);
  const lines = (before ?? '').split('\n').map((line) => line.trim().replace(/^(?:\*\*)?\/|\/\**$/g, ''));
  const missing = lines.includes('.agents') ? [] : OUR_FILES.filter((file) => !lines.includes(file));
  const after = missing.length === 0 ? before : withLines(before ?? '', ['# Written by workspace-miner', ...missing]);
  return { path, before, after, purpose: `keeps ${name} off the artifact` };
}

function preCommitStep(root: string): Step | undefined {
  const before = readConfig(root, PRE_COMMIT);
  if (before === undefined || !MEDDLING_HOOKS.test(before)) return undefined;
  const pattern = `^${ARTIFACT_PATH.replaceAll('.', '\\.')}$`;
  const exclude = yaml().parseDocument(before).get('exclude');
  const step = { path: PRE_COMMIT, before, purpose: 'keeps its spelling, size and JSON hooks off the artifact' };
  if (String(exclude).includes('.agents')) return { ...step, after: before };
  const after = exclude === undefined ? withYamlKey(before, [`exclude: ${pattern}`]) : undefined;
  if (after !== undefined) return { ...step, after };
  const todo = `Add ${pattern} to "exclude" in ${PRE_COMMIT}, or its hooks may rewrite or refuse the artifact.`;
  return { ...step, after: before, purpose: 'it has exclusions of its own', todo };
}

export function formatterSteps(root: string): Step[] {
  const names = readdirSync(root);
  const configured = JSON_FORMATTERS.flatMap((formatter) =>
    formatter.files.filter((path) => names.includes(path)).map((path) => jsonStep(root, path, formatter)),
  );
  return [prettierStep(root, names), ...configured, preCommitStep(root)].filter((step) => step !== undefined);
}
