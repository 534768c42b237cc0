import { baseName, folderOf } from '../model/path.js';
import { compareText, counted, plainText } from '../model/text.js';
import type { Framework, Topology } from '../workspace/mined-model.js';
import { readGemfile, readGemspec } from './bundler.js';
import { readCargo } from './cargo.js';
import { readComposer } from './composer.js';
import { readDotnetProject, readDotnetProps } from './dotnet.js';
import { frameworksOf } from './frameworks.js';
import { readGoModule, readGoWorkspace } from './go.js';
import { readGradleBuild, readGradleSettings, readVersionCatalog } from './gradle.js';
import type { Ecosystem, FoundManifest, Manifest } from './manifest.js';
import { readPom } from './maven.js';
import { readPackageJson, readPnpmWorkspace, readYarnSettings } from './npm.js';
import { isIncidental, joinedByFolder, packagesAmong, withoutStrays } from './packages.js';
import { readPipfile, readPyproject, readRequirements, readSetupConfig, readSetupScript } from './python.js';

const MAX_MANIFEST_LENGTH = 1_000_000;
const MAX_LISTED_PACKAGES = 1000;
const MAX_NAMED_FAULTS = 5;
/** A name, perhaps with an npm scope or a Composer vendor: nothing that could be an address or a path. */
const PLAIN_NAME = /^(?:@[\w.-]+\/)?[\p{L}\p{N}_][\p{L}\p{N}_.-]{0,213}$/u;

interface Reader {
  /** The end of the path. What comes before it is the folder that the manifest describes. */
  file: RegExp;
  ecosystem: Ecosystem;
  read: (text: string, fileName: string) => Manifest;
}

function reader(file: RegExp, ecosystem: Ecosystem, read: Reader['read']): Reader {
  return { file: new RegExp(`(?:^|/)(?:${file.source})$`), ecosystem, read };
}

const READERS: readonly Reader[] = [
  reader(/package\.json/, 'npm', readPackageJson),
  reader(/pnpm-workspace\.yaml/, 'npm', readPnpmWorkspace),
  reader(/\.yarnrc\.yml/, 'npm', readYarnSettings),
  reader(/pyproject\.toml/, 'python', readPyproject),
  reader(/setup\.py/, 'python', readSetupScript),
  reader(/setup\.cfg/, 'python', readSetupConfig),
  reader(/Pipfile/, 'python', readPipfile),
  reader(/(?:(?:dev|test)[_-])?requirements(?:[_./-][\w-]+)?\.txt/, 'python', readRequirements),
  reader(/go\.mod/, 'go', readGoModule),
  reader(/go\.work/, 'go', readGoWorkspace),
  reader(/Cargo\.toml/, 'cargo', readCargo),
  reader(/pom\.xml/, 'maven', readPom),
  reader(/build\.gradle(?:\.kts)?/, 'gradle', readGradleBuild),
  reader(/settings\.gradle(?:\.kts)?/, 'gradle', readGradleSettings),
  reader(/gradle\/libs\.versions\.toml/, 'gradle', readVersionCatalog),
  reader(/Gemfile|gems\.rb/, 'bundler', readGemfile),
  reader(/[^/]+\.gemspec/, 'bundler', readGemspec),
  reader(/composer\.json/, 'composer', readComposer),
  reader(/[^/]+\.(?:cs|fs|vb)proj/, 'dotnet', readDotnetProject),
  reader(/Directory\.(?:Packages|Build)\.props/, 'dotnet', readDotnetProps),
];
const ANY_MANIFEST = new RegExp(READERS.map(({ file }) => file.source).join('|'));

/** Whether a file may describe the project. Those of fixtures, examples, templates and vendored code do not. */
export function isManifest(path: string): boolean {
  return ANY_MANIFEST.test(path) && !isIncidental(folderOf(path));
}

/** Undefined for a broken manifest. A parser's message can quote the file, so it is never passed on. */
function readManifest(path: string, text: string): FoundManifest | undefined {
  const found = READERS.find(({ file }) => file.test(path));
  if (!found || text.length > MAX_MANIFEST_LENGTH) return undefined;
  try {
    const manifest = found.read(text.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n'), baseName(path));
    return { ...manifest, ecosystem: found.ecosystem, folder: path.replace(found.file, '') };
  } catch {
    return undefined;
  }
}

function topologyOf(packages: readonly FoundManifest[]): Topology {
  return {
    type: new Set(packages.map(({ folder }) => folder)).size > 1 ? 'monorepo' : 'single',
    packageCount: packages.length,
    packages: packages.slice(0, MAX_LISTED_PACKAGES).map(({ folder, name, ecosystem }) => ({
      path: folder || '.',
      ...(name && PLAIN_NAME.test(ecosystem === 'composer' ? `@${name}` : name) && { name }),
      ecosystem,
    })),
  };
}

function warningsAbout(broken: readonly string[], packageCount: number): string[] {
  const leftOut = 'broken or too large, and left out of the frameworks and topology.';
  const warnings = broken
    .slice(0, MAX_NAMED_FAULTS)
    .map((path) => `The manifest ${plainText(path, 200)} is ${leftOut}`);
  const more = broken.length - MAX_NAMED_FAULTS;
  if (more > 0) warnings.push(`${counted(more, 'more manifest is', 'more manifests are')} ${leftOut}`);
  if (packageCount > MAX_LISTED_PACKAGES) {
    warnings.push(`The topology lists the first ${MAX_LISTED_PACKAGES} of ${counted(packageCount, 'package')}.`);
  }
  return warnings;
}

/** The frameworks and packages that manifests, given by path, declare. */
export function describeProject(manifests: ReadonlyMap<string, string>): {
  frameworks: Framework[];
  topology: Topology;
  warnings: string[];
} {
  const paths = [...manifests.keys()].filter(isManifest).sort(compareText);
  const read = paths.map((path) => readManifest(path, manifests.get(path) ?? ''));
  const own = withoutStrays(joinedByFolder(read.filter((manifest) => manifest !== undefined))).sort(
    (a, b) => compareText(a.folder, b.folder) || compareText(a.ecosystem, b.ecosystem),
  );
  const packages = packagesAmong(own);
  const broken = paths.filter((_, index) => !read[index]);
  return {
    frameworks: frameworksOf(own, packages),
    topology: topologyOf(packages),
    warnings: warningsAbout(broken, packages.length),
  };
}
