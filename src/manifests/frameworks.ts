import { isWithin } from '../model/path.js';
import { rounded } from '../model/statistics.js';
import { compareText } from '../model/text.js';
import type { Framework } from '../workspace/mined-model.js';
import { KNOWN_FRAMEWORKS } from './known-frameworks.js';
import type { Dependency, Ecosystem, FoundManifest } from './manifest.js';

/** Readers show a framework from this confidence up, and a declaration in the project's own manifest earns that. */
const DECLARED = 0.7;
/** Digits, operators and short tags only, so that no address or path passes for a version. */
const PLAIN_VERSION = /^[\^~<>=!v [(]*\d[\w.*+^~<>=!|, ()[\]-]{0,60}$/;

interface Rule {
  framework: string;
  dependency: string;
  countsInDevelopment: boolean;
}

interface Use {
  framework: string;
  manifest: FoundManifest;
  version: string | undefined;
}

function rulesOf(ecosystem: Ecosystem): Rule[] {
  return Object.entries(KNOWN_FRAMEWORKS[ecosystem]).flatMap(([kind, words]) =>
    words.split(/\s+/).map((word: string) => {
      const [framework, dependency = framework] = word.split('=');
      return { framework, dependency, countsInDevelopment: kind === 'development' };
    }),
  );
}

function applies({ dependency, countsInDevelopment }: Rule, { name, development }: Dependency): boolean {
  if (development && !countsInDevelopment) return false;
  return dependency.endsWith('*') ? name.startsWith(dependency.slice(0, -1)) : name === dependency;
}

function versionOf(written: string, { folder }: FoundManifest, catalogs: readonly FoundManifest[]): string | undefined {
  const owner = catalogs.findLast((other) => other.versions?.has(written) && isWithin(folder, other.folder));
  const version = (owner?.versions?.get(written) ?? written).trim().replace(/^==\s*/, '');
  return PLAIN_VERSION.test(version) ? version : undefined;
}

function usesIn(manifests: readonly FoundManifest[], ecosystem: Ecosystem): Use[] {
  const rules = rulesOf(ecosystem);
  const own = manifests.filter((manifest) => manifest.ecosystem === ecosystem);
  const catalogs = own.filter(({ versions }) => versions?.size);
  return own.flatMap((manifest) =>
    manifest.dependencies.flatMap((dependency) => {
      const rule = rules.find((each) => applies(each, dependency));
      if (!rule) return [];
      return { framework: rule.framework, manifest, version: versionOf(dependency.version ?? '', manifest, catalogs) };
    }),
  );
}

/** On a tie, the first declared. */
function commonestVersion(uses: readonly Use[]): string | undefined {
  const counts = new Map<string, number>();
  for (const { version } of uses) if (version) counts.set(version, (counts.get(version) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}

/** The share of packages that declare a framework, or whose workspace declares it for them. */
function reach(uses: readonly Use[], packages: readonly FoundManifest[]): number {
  const declaring = new Set(uses.map(({ manifest }) => `${manifest.ecosystem} ${manifest.folder}`));
  const workspaces = uses
    .map(({ manifest }) => manifest)
    .filter(({ ecosystem, folder }) => !packages.some((it) => it.ecosystem === ecosystem && it.folder === folder));
  const reached = packages.filter(
    ({ ecosystem, folder }) =>
      declaring.has(`${ecosystem} ${folder}`) ||
      workspaces.some((workspace) => workspace.ecosystem === ecosystem && isWithin(folder, workspace.folder)),
  );
  return packages.length === 0 ? 0 : reached.length / packages.length;
}

/** Confidence runs from 0.7 to 1 with the share of the project's packages that use the framework. */
export function frameworksOf(manifests: readonly FoundManifest[], packages: readonly FoundManifest[]): Framework[] {
  const ecosystems = new Set(manifests.map(({ ecosystem }) => ecosystem));
  const uses = [...ecosystems].flatMap((ecosystem) => usesIn(manifests, ecosystem));
  return [...new Set(uses.map(({ framework }) => framework))].sort(compareText).map((name) => {
    const own = uses.filter(({ framework }) => framework === name);
    const version = commonestVersion(own);
    return { name, ...(version && { version }), confidence: rounded(DECLARED + (1 - DECLARED) * reach(own, packages)) };
  });
}
