// Bundles src/ into dist/, in lazily loaded chunks. A library that only one command needs is a development
// dependency, so it is bundled too and users do not install it.

import { createHash } from 'node:crypto';
import { appendFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import Ajv from 'ajv/dist/2020.js';
import standaloneCode from 'ajv/dist/standalone/index.js';
import addFormats from 'ajv-formats';
import { build } from 'esbuild';
import { licencesOf } from './licences.mjs';

const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));

const bundlingOnly = (...bundled) => ({
  name: 'keep-dependencies-outside',
  setup(bundler) {
    bundler.onResolve({ filter: /^[^./]/ }, ({ path }) => {
      const isDependency = Object.keys(dependencies).some((name) => path === name || path.startsWith(`${name}/`));
      return isDependency && !bundled.includes(path) ? { path, external: true } : undefined;
    });
  },
});

// The cache holds what one build made of each commit, so its key includes a hash of the source.
function buildId() {
  const files = readdirSync('src', { recursive: true }).filter((name) => name.endsWith('.ts'));
  return files
    .sort()
    .reduce((hash, name) => hash.update(readFileSync(`src/${name}`)), createHash('sha256'))
    .digest('hex');
}

const define = { BUILD_ID: JSON.stringify(buildId()) };

rmSync('dist', { recursive: true, force: true });

const library = await build({
  entryPoints: {
    index: 'src/index.ts',
    gate: 'src/gate/index.ts',
    'hashing-worker': 'src/boundary/tree/hashing-worker.ts',
  },
  outdir: 'dist',
  bundle: true,
  outExtension: { '.js': '.mjs' },
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  define,
  // For the bundled CommonJS libraries, which require Node's own modules.
  banner: {
    js: "import { createRequire as requireAt } from 'node:module';\nconst require = requireAt(import.meta.url);",
  },
  metafile: true,
  // Settings are read on every hook call, and the tree-shaken zod/mini loads many times faster than the package.
  plugins: [bundlingOnly('zod/mini')],
});

const ajv = addFormats(new Ajv({ allErrors: true, code: { source: true } }));
for (const name of ['standard', 'workspace'])
  ajv.addSchema(JSON.parse(readFileSync(`schema/${name}.schema.json`, 'utf8')), name);

// These two are loaded on first use, and hold all they need: the gate works with no dependency installed.
const standalone = { bundle: true, format: 'cjs', platform: 'node', target: 'node20', metafile: true };
const validators = await build({
  ...standalone,
  stdin: { contents: standaloneCode(ajv, { standard: 'standard', workspace: 'workspace' }), resolveDir: '.' },
  outfile: 'dist/validators.cjs',
  minify: true,
});
const encodings = await build({
  ...standalone,
  entryPoints: ['@exodus/bytes/encoding.js'],
  outfile: 'dist/encodings.cjs',
});

// The command is CommonJS, in few files: that loads in a fraction of the time of ES chunks, and what it imports lazily,
// Node's own modules included, is still not run until it is needed. An agent waits for the hook before every edit.
const START = "'use strict'; const moduleUrl = require('node:url').pathToFileURL(__filename).href;";
const commands = [];
const bundlesHash = createHash('sha256');
for (const [name, [entry, ...bundled]] of Object.entries({
  // CommonJS cannot require p-limit, which is an ES module.
  program: ['src/cli/start.ts', 'p-limit', 'commander', 'zod/mini'],
  hook: ['src/cli/agents/hook.ts', 'p-limit'],
})) {
  const bundle = await build({
    ...standalone,
    entryPoints: [entry],
    write: false,
    minifyWhitespace: true,
    minifySyntax: true,
    legalComments: 'none',
    // Without templates, a character beyond ASCII stands only where its escape means the same.
    supported: { 'dynamic-import': false, 'template-literal': false },
    define: { ...define, 'import.meta.url': 'moduleUrl' },
    plugins: [bundlingOnly(...bundled)],
  });
  const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const code = bundle.outputFiles[0].text.replace(/[\x80-\uffff]/g, escaped);
  writeFileSync(`dist/${name}.cjs`, `(function (module, require, __filename) { ${START} ${code}})`);
  bundlesHash.update(code);
  commands.push(bundle);
}
await build({
  ...standalone,
  entryPoints: ['src/cli/main.ts'],
  outfile: 'dist/cli.js',
  define: { BUNDLES_ID: JSON.stringify(bundlesHash.digest('hex').slice(0, 16)) },
});
// The Action runs once on a new machine, where a code cache would be of no use.
const action = await build({
  ...standalone,
  entryPoints: ['src/cli/check/action/main.ts'],
  outfile: 'dist/action.js',
  banner: { js: START },
  define: { ...define, 'import.meta.url': 'moduleUrl' },
  supported: { 'dynamic-import': false },
  plugins: [bundlingOnly('p-limit', 'zod/mini')],
});
mkdirSync('dist/types');
for (const [folder, type] of Object.entries({ dist: 'commonjs', 'dist/types': 'module' }))
  writeFileSync(`${folder}/package.json`, `${JSON.stringify({ type })}\n`);

// The script and styles that `report` puts in its page. Pages get passed around, so the script carries its notices.
const page = await build({
  entryPoints: ['src/report/browser/main.ts', 'src/report/browser/main.css'],
  outdir: 'dist/report',
  bundle: true,
  minify: true,
  format: 'iife',
  target: 'es2023',
  metafile: true,
});
appendFileSync('dist/report/main.js', `/*! This script includes:\n\n${licencesOf(page)}*/\n`);

writeFileSync('dist/THIRD-PARTY-LICENSES.txt', licencesOf(library, validators, encodings, ...commands, action, page));
