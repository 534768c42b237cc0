import { spawnSync } from 'node:child_process';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { projectRoot, temporaryFolder } from '../support/folders.js';

const PROGRAM = `
import { generate } from 'workspace-miner';
import { assessChange, type FileRecord, loadWorkspace, type Workspace } from 'workspace-miner/gate';

type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
const typed = <Expected,>() => <Found,>(_: Found & (Same<Found, Expected> extends true ? unknown : never)) => {};
const [number, text] = [typed<number | undefined>(), typed<string | undefined>()];

const workspace = await loadWorkspace();
const { history, fileIndex = {}, coChange = [], topology, newFileRules } = workspace.generated;
number(history?.commits.total);
number(history?.gate.warn);
number(history?.settings.maxBytes);
number(fileIndex.a.revertCount);
number(fileIndex.a.partners?.[0].strength);
text(fileIndex.a.evidence?.[0].date);
text(fileIndex.a.evidence?.[0].commit);
text(topology?.packages?.[0].path);
text(newFileRules?.[0].glob);
text(workspace.manual.newFileRules?.[0].partners[0]);
text(workspace.manual.coChangePatterns?.[0].files?.[0]);
text(assessChange(workspace, ['a']).assessments[0].evidence[0].commit);
number(coChange[0].support);
number(coChange[0].rate);

export const others: unknown[] = [workspace.generated.mine, workspace.manual.mine, fileIndex.a.mine];
export const mined: Workspace = (await generate()).workspace;
export const record: FileRecord = (await generate()).workspace.generated.fileIndex.a;
`;

test('in strict TypeScript, what the artifact holds has its type', () => {
  const folder = temporaryFolder();
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(projectRoot, join(folder, 'node_modules/workspace-miner'));
  writeFileSync(join(folder, 'program.mts'), PROGRAM);
  const flags = '--noEmit --strict --skipLibCheck --module nodenext --target es2023 program.mts'.split(' ');
  const tsc = spawnSync(join(projectRoot, 'node_modules/.bin/tsc'), flags, { cwd: folder, encoding: 'utf8' });
  expect(tsc).toMatchObject({ status: 0, stdout: '' });
});
