import { execFileSync, spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { SyntheticHistory } from './synthetic-history.mjs';

/** A kept repository is used only while the code that made it is unchanged. */
function recipe() {
  const files = ['synthetic.mjs', 'synthetic-history.mjs', 'synthetic-project.mjs'];
  const text = files.map((file) => readFileSync(new URL(file, import.meta.url), 'utf8')).join('');
  return createHash('sha256').update(text).digest('hex').slice(0, 8);
}

async function importHistory(cwd, size) {
  // The pack is rewritten afterwards, so compressing it well would be wasted.
  const args = ['-c', 'pack.compression=1', 'fast-import', '--quiet', '--done'];
  // Without the padding, glibc returns zlib's buffers to the kernel after every object.
  const env = { ...process.env, MALLOC_TOP_PAD_: String(2 ** 26) };
  const child = spawn('git', args, { cwd, env, stdio: ['pipe', 'pipe', 'inherit'] });
  const closed = once(child, 'close');
  const answers = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  await new SyntheticHistory(size, {
    write: (text) => child.stdin.write(text),
    flush: () => child.stdin.writableNeedDrain && once(child.stdin, 'drain'),
    idOf: async (mark) => {
      child.stdin.write(`\nget-mark :${mark}\n`);
      return (await answers.next()).value;
    },
  }).writeAll();
  child.stdin.end('done\n');
  const [status] = await closed;
  if (status !== 0) throw new Error(`git fast-import ended with ${status}.`);
}

/** The path of a repository with a seeded history of `commits` commits and `files` files, made in `folder` unless it is there. */
export async function syntheticRepository(folder, { commits, files }) {
  const path = join(folder, `${commits}-${files}-${recipe()}`);
  if (existsSync(path)) return path;
  console.error(`Making ${commits} commits of ${files} files in ${path}`);
  const unfinished = `${path}.unfinished`;
  rmSync(unfinished, { recursive: true, force: true });
  mkdirSync(unfinished, { recursive: true });
  const git = (...args) => execFileSync('git', args, { cwd: unfinished, stdio: ['ignore', 'ignore', 'inherit'] });
  git('init', '--quiet', '--initial-branch=main');
  await importHistory(unfinished, { commits, files });
  git('update-ref', '-d', 'refs/heads/topic');
  // A clone has the newest objects first and whole. fast-import leaves the opposite, which reads very differently.
  git('repack', '-a', '-d', '-f', '--quiet');
  renameSync(unfinished, path);
  return path;
}
