import { expect, test } from 'vitest';
import { assessChange, generate } from '../../src/index.js';
import { check, checkedOut } from '../support/project.js';
import { times } from '../support/scripted.js';
import { editArtifact } from '../support/shop.js';
import { ruleCases } from './cases.js';

const [REGISTRY, NEW] = ['src/registry.ts', 'src/commands/quitCommand.ts'];
const command = (name, ...more) => ({ files: [`src/commands/${name}Command.ts`, ...more] });
const registered = [
  { files: [REGISTRY] },
  ...times(6, (n) => [command(`n${n}`, REGISTRY), { files: [`src/commands/helper${n}.ts`] }]).flat(),
];
const later = [...times(8, (n) => command(`early${n}`)), ...registered];
const indexed = [
  { files: times(7, (n) => `src/part${n}/index.ts`) },
  ...times(6, (n) => ({ files: [`src/part${n}/item${n}.ts`, `src/part${n}/index.ts`] })),
];
const oneRequest = [...registered, { parents: [0, registered.length - 1] }];
const added = { [NEW]: 'quit();\n' };

ruleCases('new-file-rule', {
  flags: [
    ['a command that is not registered', registered, added, REGISTRY],
    ['it where the registry came after the first commands', later, added, REGISTRY],
    ['the index beside a new file', indexed, { 'src/part6/last.ts': 'last();\n' }, 'src/part6/index.ts'],
  ],
  passes: [
    ['a command that is registered', registered, { ...added, [REGISTRY]: 'quit\n' }],
    ['another kind of file', registered, { 'src/commands/other.ts': 'other();\n' }],
    ['a habit of one pull request', oneRequest, added],
    ['a new file with no index beside it', indexed, { 'src/other/last.ts': 'last();\n' }],
  ],
});

test('the artifact has the rule too, counted since the partner has existed', async () => {
  const repo = checkedOut(later);
  const { workspace } = await generate({ repo: repo.root });
  const commits = [repo.oids[19], repo.oids[17]].map((oid) => oid.slice(0, 10));
  expect(workspace.generated.newFileRules).toEqual([
    { glob: 'src/commands/*Command.ts', partner: REGISTRY, strength: 0.79, count: 6, of: 6, commits },
  ]);
  const actions = [NEW, 'src/commands/other.ts', 'src/commands/n1Command.ts'].map(
    (path) => assessChange(workspace, [path]).action,
  );
  expect(actions).toEqual(['warn', 'none', 'none']);
  expect(repo.edit(NEW).cli(['check']).stdout).toContain(
    `6 of the last 6 changes that added src/commands/*Command.ts also changed it (${commits.join(', ')}`,
  );
});

test('a rule can be written in manual, with a glob', async () => {
  const repo = checkedOut(registered);
  await generate({ repo: repo.root });
  editArtifact(repo, ({ manual }) =>
    Object.assign(manual, { newFileRules: [{ glob: 'db/**/*.{sql,psql}', partners: [`./${REGISTRY}`] }] }),
  );
  const { findings } = await check(repo.edit('db/2026/add.sql', 'db/notes.txt'));
  expect(findings).toMatchObject([
    { code: 'new-file-rule', path: 'db/2026/add.sql', partner: REGISTRY, reasons: [{ source: 'manual' }] },
  ]);
});
