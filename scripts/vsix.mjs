// Packs the VS Code extension, with the built package as its server: node scripts/vsix.mjs [file]
// A .vsix is a zip with two XML files beside the extension. The official packer needs a newer Node than we do.
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { zipSync } from 'fflate';
import { licencesOf } from './licences.mjs';

const jsonOf = (file) => JSON.parse(readFileSync(file, 'utf8'));
const { version } = jsonOf('package.json');
const manifest = { ...jsonOf('extension/package.json'), version };
const [out = `${manifest.name}-${version}.vsix`] = process.argv.slice(2);

const bundle = await build({
  entryPoints: ['extension/src/extension.ts'],
  bundle: true,
  format: 'cjs',
  platform: 'node',
  target: 'node20',
  external: ['vscode'],
  metafile: true,
  write: false,
});

function runtimeFilesOf(folder) {
  return readdirSync(folder, { recursive: true })
    .map((name) => name.replaceAll('\\', '/'))
    .filter((name) => !/\.(?:map|[cm]?ts)$|(?:^|\/)node_modules\//.test(name))
    .map((name) => `${folder}/${name}`)
    .filter((path) => statSync(path).isFile());
}

const dependencies = Object.entries(jsonOf('package-lock.json').packages)
  .filter(([folder, { dev, devOptional }]) => folder !== '' && !dev && !devOptional)
  .map(([folder]) => folder);
const server = ['package.json', ...['dist', 'schema', ...dependencies].flatMap(runtimeFilesOf)];

const contents = {
  'package.json': JSON.stringify(manifest, null, 2),
  'extension.cjs': bundle.outputFiles[0].text,
  'README.md': readFileSync('extension/README.md'),
  'LICENSE.txt': readFileSync('LICENSE'),
  'THIRD-PARTY-LICENSES.txt': licencesOf(bundle),
  ...Object.fromEntries(server.map((path) => [`server/${path}`, readFileSync(path)])),
};

const DECLARATION = '<?xml version="1.0" encoding="utf-8"?>';
const endings = new Set([
  '.vsixmanifest',
  ...Object.keys(contents).flatMap((path) => path.toLowerCase().match(/\.\w+$/) ?? []),
]);
const files = {
  'extension.vsixmanifest': `${DECLARATION}
<PackageManifest Version="2.0.0" xmlns="http://schemas.microsoft.com/developer/vsx-schema/2011">
  <Metadata>
    <Identity Language="en-US" Id="${manifest.name}" Version="${version}" Publisher="${manifest.publisher}"/>
    <DisplayName>${manifest.displayName}</DisplayName>
    <Description xml:space="preserve">${manifest.description}</Description>
    <Properties><Property Id="Microsoft.VisualStudio.Code.Engine" Value="${manifest.engines.vscode}"/></Properties>
    <License>extension/LICENSE.txt</License>
  </Metadata>
  <Installation><InstallationTarget Id="Microsoft.VisualStudio.Code"/></Installation>
  <Dependencies/>
  <Assets>
    <Asset Type="Microsoft.VisualStudio.Code.Manifest" Path="extension/package.json" Addressable="true"/>
    <Asset Type="Microsoft.VisualStudio.Services.Content.Details" Path="extension/README.md" Addressable="true"/>
  </Assets>
</PackageManifest>
`,
  '[Content_Types].xml': `${DECLARATION}
<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
${[...endings].map((ending) => `  <Default Extension="${ending}" ContentType="application/octet-stream"/>`).join('\n')}
</Types>
`,
  ...Object.fromEntries(Object.entries(contents).map(([path, content]) => [`extension/${path}`, content])),
};

writeFileSync(
  out,
  zipSync(Object.fromEntries(Object.entries(files).map(([path, content]) => [path, Buffer.from(content)]))),
);
console.log(`Wrote ${out}. Install it with: code --install-extension ${out}`);
