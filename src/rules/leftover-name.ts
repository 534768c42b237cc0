import { Modules } from '../facts/modules.js';
import { referencesTo } from '../facts/references.js';
import { type RemovedName, removedNames } from '../facts/removed-names.js';
import type { Tree } from '../facts/tree.js';
import { removedTypedNames, usesOfTyped } from '../facts/typed-names.js';
import { type Found, rule } from './rule.js';

/** A key whose block goes on like this belongs to a schema. */
const SCHEMA = /\{\s*\n\s*["']?(?:type|default|description)["']?:/;

/** A key is as likely to be a use as a definition, unless it has a schema or gets a name that is new to the repository. */
function isDefinition({ kind, from, oldLines, replacement }: RemovedName, tree: Tree): boolean {
  if (kind !== 'key') return true;
  if (from.name.role === 'test' || from.file.status === 'deleted') return false;
  const isNew =
    replacement && tree.holding(replacement).every((path) => !tree.base.files.has(path) || tree.changeOf(path));
  return isNew || SCHEMA.test(oldLines.join('\n'));
}

export const leftoverName = rule({
  code: 'leftover-name',
  kind: 'removed-name',
  evidence: 'fact',
  severity: 'warn',
  summary: 'The change removes or renames a name that is still used.',
  remedy: 'Update the line that still has it.',
  needs: ['edits', 'tree'],
  sentence: ({ text, replacement }) =>
    `still names ${text}, which this change ${replacement ? `renames to ${replacement}` : 'removes'}`,
  async find({ edits, tree }) {
    const [found, modules] = [[] as Found[], new Modules(tree)];
    for (const edited of edits) {
      for (const removed of removedTypedNames(edited)) {
        const { name: text, replacement, line } = removed;
        for (const place of await usesOfTyped(removed, edited, tree))
          found.push({ path: edited.file.path, line, partner: place.path, places: [{ ...place, text, replacement }] });
      }
      for (const removed of await removedNames(edited, tree)) {
        const { name: text, replacement, line } = removed;
        for (const place of isDefinition(removed, tree) ? await referencesTo(removed, modules) : [])
          found.push({ path: edited.file.path, line, partner: place.path, places: [{ ...place, text, replacement }] });
      }
    }
    return found;
  },
});
