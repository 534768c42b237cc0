// A running server answers from what it has kept.
import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { checkChange, generate } from '../../src/index.js';
import { checkedOut } from '../support/project.js';
import { eventually, startEditor } from './client.js';

const ARGS = 'src/args.js';
const defining = (name) => `export function ${name}(argv) {\n  return argv;\n}\n`;
const using = (name) => `import { ${name} } from './args.js';\n${name}(process.argv);\n`;

async function served() {
  const repo = checkedOut([{ files: { [ARGS]: defining('parseArgs'), 'src/main.js': using('parseArgs') } }]);
  await generate({ repo: repo.root });
  repo.commit('Add the artifact');
  const editor = await startEditor(repo.root);
  await editor.open(ARGS);
  const asked = () =>
    editor.diagnostics(ARGS)?.map(({ message }) => /src\/\w+\.js/.exec(message.replaceAll(ARGS, ''))[0]);
  const expectAfterSave = async (...partners) => {
    const { findings } = await checkChange({ repo: repo.root });
    expect(findings.map(({ partner }) => partner)).toEqual(partners);
    await editor.save(ARGS);
    await eventually(() => expect(asked()).toEqual(partners));
  };
  return { repo, editor, expectAfterSave };
}

test('it says what a new check would, through edits, commits, settings and a switch of branch', async () => {
  const { repo, expectAfterSave } = await served();
  const rename = (name) => repo.write({ [ARGS]: defining(name) });
  rename('readFlags');
  await expectAfterSave('src/main.js');
  repo.write({ 'src/main.js': using('readFlags') });
  await expectAfterSave();

  repo.git('switch', '-qc', 'topic');
  repo.commit('Rename, and use it twice', { 'src/other.js': using('readFlags') });
  rename('takeFlags');
  await expectAfterSave('src/main.js', 'src/other.js');
  repo.write({ '.agents/workspace-miner.json': { exclude: ['src/main.js'] } });
  await expectAfterSave('src/other.js');

  repo.write({ '.agents/workspace-miner.json': null }).git('switch', '-qf', 'main');
  rename('takeFlags');
  await expectAfterSave('src/main.js');
});

test.skipIf(!existsSync(`/proc/${process.pid}/task/${process.pid}/children`))(
  'it leaves no git running between checks',
  async () => {
    const { repo, editor, expectAfterSave } = await served();
    repo.write({ [ARGS]: defining('readFlags') });
    await expectAfterSave('src/main.js');
    await eventually(() => expect(readFileSync(`/proc/${editor.pid}/task/${editor.pid}/children`, 'utf8')).toBe(''));
  },
);
