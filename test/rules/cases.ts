import { expect, test } from 'vitest';
import { generate } from '../../src/index.js';
import { check, checkedOut } from '../support/project.js';

/** An edit is a file's new text, null to delete it, or a text and what replaces it. */
function applied(repo, edits) {
  const textOf = (path, edit) => {
    if (!Array.isArray(edit)) return edit;
    expect(repo.read(path)).toContain(edit[0]);
    return repo.read(path).replaceAll(...edit);
  };
  return repo.write(Object.fromEntries(Object.entries(edits).map(([path, edit]) => [path, textOf(path, edit)])));
}

/** `before` is the files of a first commit, or a list of commits as `scriptedRepo` takes them. */
export function edited(before, edits) {
  return applied(checkedOut(Array.isArray(before) ? before : [{ files: before }]), edits);
}

/** What `check` warns of or denies under default settings, as "code partner:line", or without a place there "code partner". */
export async function alarmsIn(repo, options) {
  const { findings } = await check(repo, options);
  return findings
    .filter(({ action }) => action !== 'annotate')
    .map(({ code, partner, reasons }) => {
      const place = reasons.find(({ path, line }) => path === partner && line);
      return `${code} ${partner}${place ? `:${place.line}` : ''}`;
    });
}

/** The same, with an artifact that is mined without starting git, which is quicker. */
async function alarmsOfCase(before, edits) {
  const repo = edited(before, edits);
  const { workspace } = await generate({ repo: repo.root, engine: 'embedded', write: false, cache: false });
  return alarmsIn(repo, { mine: false, workspace });
}

/** A rule's table. A case is [title, before, edits], and one that it flags goes on with what it asks for. */
export function ruleCases(code, { flags, passes }) {
  test.each(flags)(`${code} flags %s`, async (_, before, edits, ...asked) => {
    expect(asked.length).toBeGreaterThan(0);
    expect(await alarmsOfCase(before, edits)).toEqual(asked.map((one) => `${code} ${one}`));
  });

  test.each(passes)(`${code} passes %s`, async (_, before, edits) => {
    expect(await alarmsOfCase(before, edits)).toEqual([]);
  });
}
