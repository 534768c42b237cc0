// MSBuild projects are programs, so conditions are ignored. NuGet ignores letter case, so names are kept in lower case.
import type { Dependency, Manifest } from './manifest.js';
import { childrenOf, type Element, parseRoot, select, textAt } from './xml.js';

/** Properties that switch a framework on, with no reference to it. */
const SWITCHES = ['UseWPF', 'UseWindowsForms', 'UseMaui'];

function nameOf({ attributes }: Element): string {
  return (attributes.Include ?? attributes.Update ?? '').toLowerCase();
}

function versionOf(item: Element): string | undefined {
  return item.attributes.VersionOverride ?? item.attributes.Version ?? textAt(item, 'Version');
}

function dependenciesOf(project: Element): Dependency[] {
  const target = textAt(project, 'PropertyGroup/TargetFramework') ?? textAt(project, 'PropertyGroup/TargetFrameworks');
  // What comes with .NET itself has its version.
  const version = /\bnet(?:coreapp)?(\d+\.\d+)/.exec(target ?? '')?.[1] ?? '$(TargetFramework)';
  const builtIn = [
    ...(project.attributes.Sdk?.toLowerCase().split(';') ?? []),
    ...select(project, 'ItemGroup/FrameworkReference').map(nameOf),
    ...SWITCHES.filter((name) => /^true$/i.test(textAt(project, `PropertyGroup/${name}`) ?? '')),
  ];
  return [
    ...builtIn.map((name) => ({ name: name.toLowerCase(), version, development: false })),
    ...select(project, 'ItemGroup/PackageReference').map((item) => ({
      name: nameOf(item),
      version: versionOf(item) ?? `central:${nameOf(item)}`,
      development: false,
    })),
  ];
}

function versionsOf(project: Element): Map<string, string> {
  const properties = new Map(
    select(project, 'PropertyGroup')
      .flatMap(childrenOf)
      .map(({ name, text }) => [
        `$(${name})`,
        name === 'TargetFramework' ? text.trim().replace(/^net/, '') : text.trim(),
      ]),
  );
  const central = select(project, 'ItemGroup/PackageVersion').map((item): [string, string] => {
    const version = versionOf(item) ?? '';
    return [`central:${nameOf(item)}`, properties.get(version) ?? version];
  });
  return new Map([...properties, ...central]);
}

export function readDotnetProject(text: string, fileName: string): Manifest {
  const project = parseRoot(text, 'Project');
  return {
    isPackage: true,
    name: fileName.replace(/\.\w+$/, ''),
    dependencies: dependenciesOf(project),
    versions: versionsOf(project),
  };
}

/** Directory.Packages.props and Directory.Build.props, which hold versions for the projects below them. */
export function readDotnetProps(text: string): Manifest {
  const project = parseRoot(text, 'Project');
  return { isPackage: false, dependencies: dependenciesOf(project), versions: versionsOf(project) };
}
