import { readdirSync, readFileSync } from 'node:fs';

/** A package without a licence file is credited as its manifest says. */
function licenceIn(folder) {
  const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  if (file) return readFileSync(`${folder}/${file}`, 'utf8');
  const { license, author } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
  if (!license) throw new Error(`${folder} names no licence, so it cannot be bundled.`);
  return `Licensed under ${license}${author ? ` by ${author.name ?? author}` : ''}.\n`;
}

/** The name and the licence of every package that these esbuild results took code from. */
export function licencesOf(...builds) {
  const inputs = builds.flatMap(({ metafile }) => Object.keys(metafile.inputs));
  const folders = new Set(inputs.flatMap((input) => input.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []));
  const notices = [...folders]
    .sort()
    .map((folder) => `${folder.replace(/^.*node_modules\//, '')}\n\n${licenceIn(folder)}`);
  return notices.join('\n\n');
}
