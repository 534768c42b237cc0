// Measures or refits `plan`. It needs a built checkout and full clones; docs/plan.md lists them.
//   node bench/plan.mjs accuracy [--issues <file.json>] <repository>...
//   node bench/plan.mjs fit <repository>...
// These scripts use the product's own source, so they are bundled first.
import { rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const [name, ...words] = process.argv.slice(2);
if (!['accuracy', 'fit'].includes(name) || words.length === 0) {
  console.error('Usage: node bench/plan.mjs accuracy [--issues <file.json>] <repository>... | fit <repository>...');
  process.exit(2);
}
const bundle = new URL(`../dist/plan-${name}.mjs`, import.meta.url);
await build({
  entryPoints: [fileURLToPath(new URL(`plan/${name}.mjs`, import.meta.url))],
  outfile: fileURLToPath(bundle),
  bundle: true,
  format: 'esm',
  platform: 'node',
  packages: 'external',
  define: { BUILD_ID: JSON.stringify(crypto.randomUUID()) },
});
const { run } = await import(bundle).finally(() => rmSync(bundle));
await run(words);
