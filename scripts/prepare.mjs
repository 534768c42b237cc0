// Makes a clone ready to build. For a git URL, npm clones into its cache and runs `npm install` there. When the install
// is global, npm 10 and 11 make that one global too: it brings no build tools, and puts a link to the clone where the
// package belongs.

import { execSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync, realpathSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';

const { name, packages } = JSON.parse(readFileSync('package-lock.json', 'utf8'));
const clone = realpathSync('.');

function installBuildTools() {
  if (Object.keys(packages[''].devDependencies).every((tool) => existsSync(join('node_modules', tool)))) return;
  const here = '--global=false --location=project --dry-run=false --include=dev --include=optional';
  execSync(`npm ci ${here} --ignore-scripts --no-audit --no-fund`, { stdio: ['ignore', process.stderr, 'inherit'] });
}

/** npm is about to unpack the package through that link, and then to delete the clone. The link displaced the dependencies. */
function replaceGlobalLink() {
  const prefix = process.env.npm_config_global_prefix;
  if (!prefix || !/[\\/]_cacache[\\/]tmp[\\/]git-clone[^\\/]*$/.test(clone)) return;
  const place = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', name);
  if (!existsSync(place) || realpathSync(place) !== clone) return;
  unlinkSync(place);
  for (const [folder, { dev }] of Object.entries(packages)) {
    if (folder !== '' && !dev && existsSync(folder)) cpSync(folder, join(place, folder), { recursive: true });
  }
}

installBuildTools();
replaceGlobalLink();
