// The example shop with the packed product installed, and a home of its own.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { breaches } from './isolation.mjs';

if (breaches().length > 0) {
  throw new Error(`No client is started, because ${breaches().join(', and ')}. Run \`npm run test:clients\`.`);
}

export const MINER = join(process.env.CLIENT_LAB, 'package/node_modules/.bin/workspace-miner');
export const KEY = 'a-made-up-key';
/** In the shop, the first is fragile and needs the second. */
export const [CHECKOUT, PAYMENT] = ['src/routes/checkout.ts', 'src/webhooks/payment.ts'];
export const BLOCKED = /before you finish, a fragile file/;
export const ADVISED = /on record about this edit/;
export const count = (text, words) => text.split(words).length - 1;
export const appending = (path) => `echo "export const extra = 1;" >> ${path}`;

export async function until(isSo) {
  for (let tries = 0; tries < 600 && !isSo(); tries++) await sleep(100);
}

export class Lab {
  folder = mkdtempSync(join(tmpdir(), '../lab-'));
  shop = this.path('shop');
  env = { PATH: process.env.PATH, TMPDIR: tmpdir(), HOME: this.path('home') };

  constructor(client) {
    this.write('home/.gitconfig', '[user]\nname = Test\nemail = test@example.invalid\n');
    this.sh(`node ${fileURLToPath(new URL('../../examples/shop/build.mjs', import.meta.url))} shop`, '.');
    this.write('shop/.git/info/exclude', 'node_modules\n');
    mkdirSync(this.path('shop/node_modules/.bin'), { recursive: true });
    symlinkSync(MINER, this.path('shop/node_modules/.bin/workspace-miner'));
    this.sh(`${MINER} generate && ${MINER} install ${client} && git add -A && git commit -qm "Set up the hooks"`);
  }

  path(...names) {
    return join(this.folder, ...names);
  }

  write(path, content) {
    mkdirSync(dirname(this.path(path)), { recursive: true });
    writeFileSync(this.path(path), content);
  }

  sh(line, folder = 'shop') {
    return execFileSync('sh', ['-c', line], { cwd: this.path(folder), env: this.env, encoding: 'utf8', stdio: 'pipe' });
  }

  start([program, ...words], folder = 'shop') {
    const options = { cwd: this.path(folder), env: this.env, stdio: ['ignore', 'pipe', 'pipe'], timeout: 180_000 };
    const child = spawn(program, words, options);
    const outcome = Promise.all([once(child, 'close'), text(child.stdout), text(child.stderr)]);
    return { child, done: outcome.then(([[status], stdout, stderr]) => ({ status, stdout, stderr })) };
  }

  run(words, folder) {
    return this.start(words, folder).done;
  }

  /** Doctor's checks, by name. */
  async doctor(folder, wrapper = []) {
    const { stdout } = await this.run([...wrapper, MINER, 'doctor', '--json'], folder);
    return Object.fromEntries(JSON.parse(stdout).checks.map((check) => [check.name, check]));
  }
}
