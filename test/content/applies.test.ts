import { describe, expect, test } from 'vitest';
import { assessChange, generate } from '../../src/index.js';
import { times } from '../support/scripted.js';
import { CHECKOUT, WEBHOOK } from '../support/shop.js';
import { editArtifact, freshShop } from '../support/shop-copies.js';
import { check, checkedOut } from './project.js';

const commented = (repo, path) => repo.write({ [path]: `// a remark\n${repo.read(path)}\n` });
const alarmsOf = ({ findings }) =>
  findings.filter(({ action }) => action !== 'annotate').map(({ action, partner }) => `${action} ${partner}`);

describe('a comment', () => {
  test('draws nothing on mined evidence, in any form of check', async () => {
    const repo = commented(freshShop(), CHECKOUT);
    for (const form of [{}, { paths: [CHECKOUT] }, { patch: repo.git('diff') }])
      expect((await check(repo, form)).action).toBe('none');
  });

  test('is still held to what a person wrote', async () => {
    const repo = editArtifact(freshShop(), ({ manual }) =>
      Object.assign(manual, { coChangePatterns: [{ files: [CHECKOUT, WEBHOOK] }] }),
    );
    expect(alarmsOf(await check(commented(repo, CHECKOUT)))).toEqual([`deny ${WEBHOOK}`]);
  });

  test('in the partner turns the denial into a warning that says so', () => {
    const { status, stdout } = commented(freshShop().edit(CHECKOUT), WEBHOOK).cli(['check']);
    expect([status, stdout]).toEqual([0, expect.stringMatching(/^WARN.*payment\.ts changes only in comments/s)]);
  });

  test('in a third file lifts nothing', async () => {
    expect(alarmsOf(await check(commented(freshShop().edit(CHECKOUT), 'src/catalog.ts')))).toEqual([`deny ${WEBHOOK}`]);
  });
});

test('a partner that is only moved is like a comment, unless the edit follows the move', async () => {
  const repo = freshShop().edit(CHECKOUT);
  repo.git('mv', WEBHOOK, 'src/webhooks/paid.ts');
  const ownAlarms = async () => alarmsOf(await check(repo)).filter((alarm) => alarm.includes('webhooks'));
  expect(await ownAlarms()).toEqual(['warn src/webhooks/paid.ts']);
  repo.write({ [CHECKOUT]: `import '../webhooks/paid.js';\n${repo.read(CHECKOUT)}` });
  expect(await ownAlarms()).toEqual([]);
});

test.each([20, 300])('after %i commits, a source demands its test and the test never its source', async (count) => {
  const [source, spec] = ['src/tax.js', 'test/tax.test.js'];
  const repo = checkedOut(times(count, () => ({ files: [source, spec] })));
  const alone = await check(repo.edit(spec));
  expect([alarmsOf(alone), alone.related[0].path]).toEqual([[], source]);
  repo.git('checkout', '.');
  expect(alarmsOf(await check(repo.edit(source)))).toEqual([`warn ${spec}`]);
});

test.each([20, 300])('after %i commits, a dependency demands the lockfile and a script does not', async (count) => {
  const manifest = (version, test) =>
    `${JSON.stringify({ scripts: { test }, dependencies: { left: `^${version}` } }, null, 2)}\n`;
  const repo = checkedOut(
    times(count, (n) => ({ files: { 'package.json': manifest(n, 'a'), 'package-lock.json': `{"left":${n}}\n` } })),
  );
  expect(alarmsOf(await check(repo.write({ 'package.json': manifest(count - 1, 'b') })))).toEqual([]);
  expect(alarmsOf(await check(repo.write({ 'package.json': manifest(count, 'a') })))).toEqual([
    'warn package-lock.json',
  ]);
});

describe('a rule for new files', () => {
  const [REGISTRY, NEW] = ['src/registry.ts', 'src/commands/quitCommand.ts'];
  const additions = times(6, (n) => [
    { files: [`src/commands/n${n}Command.ts`, REGISTRY] },
    { files: [`src/commands/helper${n}.ts`] },
  ]);
  const history = () => checkedOut([{ files: [REGISTRY] }, ...additions.flat()]);

  test('is mined into the artifact, for the kind of file that always needs the partner', async () => {
    const repo = history();
    const { workspace } = await generate({ repo: repo.root });
    const commits = [repo.oids[11], repo.oids[9]].map((oid) => oid.slice(0, 10));
    expect(workspace.generated.newFileRules).toEqual([
      { glob: 'src/commands/*Command.ts', partner: REGISTRY, strength: 0.79, count: 6, of: 6, commits },
    ]);
    expect(
      [NEW, 'src/commands/other.ts', 'src/commands/n1Command.ts'].map((path) => assessChange(workspace, [path]).action),
    ).toEqual(['warn', 'none', 'none']);
    expect(repo.edit(NEW).cli(['check']).stdout).toContain(
      `6 of the last 6 commits that added src/commands/*Command.ts also changed it (${commits.join(', ')})`,
    );
    expect((await check(repo.edit(REGISTRY))).action).toBe('none');
  });

  test('can be written in manual, with a glob', async () => {
    const repo = history();
    await generate({ repo: repo.root });
    editArtifact(repo, ({ manual }) =>
      Object.assign(manual, { newFileRules: [{ glob: 'db/**/*.{sql,psql}', partners: [`./${REGISTRY}`] }] }),
    );
    const { findings } = await check(repo.edit('db/2026/add.sql', 'db/notes.txt'));
    expect(findings).toMatchObject([
      { code: 'new-file-rule', path: 'db/2026/add.sql', partner: REGISTRY, reasons: [{ source: 'manual' }] },
    ]);
  });
});
