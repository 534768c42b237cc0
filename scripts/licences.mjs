import { readdirSync, readFileSync } from 'node:fs';

/** The name and the licence of every package that these esbuild results took code from. */
export function licencesOf(...builds) {
  const inputs = builds.flatMap(({ metafile }) => Object.keys(metafile.inputs));
  const folders = new Set(inputs.flatMap((input) => input.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []));
  const notices = [...folders].sort().map((folder) => {
    const licence = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
    return `${folder.replace(/^.*node_modules\//, '')}\n\n${readFileSync(`${folder}/${licence}`, 'utf8')}`;
  });
  return notices.join('\n\n');
}
