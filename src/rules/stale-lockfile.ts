import type { Block } from '../facts/blocks.js';
import { foldersAbove, inside } from '../facts/file-names.js';
import { wholly } from '../facts/words.js';
import { baseName, folderOf } from '../model/path.js';
import { type Found, rule } from './rule.js';

function lineOf(name: string, blocks: readonly Block[]): number {
  const pattern = wholly(name, 'i');
  const block =
    blocks.find(({ removed, added }) => [...removed, ...added].some((line) => pattern.test(line))) ?? blocks[0];
  return (
    block.line +
    Math.max(
      0,
      block.added.findIndex((line) => pattern.test(line)),
    )
  );
}

export const staleLockfile = rule({
  code: 'stale-lockfile',
  evidence: 'fact',
  severity: 'warn',
  summary: 'The change edits a manifest, and the content of its lockfile no longer agrees.',
  remedy: 'Have the package manager bring the lockfile up to date.',
  needs: ['edits', 'tree'],
  sentence: ({ text }) => `changes ${text}, which the lockfile does not reflect`,
  async find({ edits, tree }) {
    const manifests = edits.filter(({ name, file }) => name.role === 'manifest' && file.status === 'modified');
    // The parsers of TOML and YAML are slow to load.
    const { LOCKFILES } = manifests.length > 0 ? await import('../manifests/lockfiles/index.js') : { LOCKFILES: [] };
    const found: Found[] = [];
    for (const { file, edit, before, after } of manifests) {
      const { path } = file;
      const kinds = LOCKFILES.filter(({ manifest }) => manifest === baseName(path));
      const home = foldersAbove(path).find((folder) => kinds.some(({ name }) => tree.has(inside(folder, name))));
      for (const { name, command, disagreements } of home === undefined ? [] : kinds) {
        const partner = inside(home as string, name);
        const lock = await tree.readLarge(partner);
        const member = folderOf(path).slice(home?.length).replace(/^\//, '');
        const oldLock = tree.changeOf(partner)?.texts?.before ?? lock;
        const stale = lock && oldLock !== undefined ? disagreements({ before, after, lock, oldLock, member }) : [];
        const places = stale.map((text) => ({ path, text, line: lineOf(text, edit.blocks) }));
        if (places.length > 0) found.push({ path, line: places[0].line, partner, places, fix: { command } });
      }
    }
    return found;
  },
});
