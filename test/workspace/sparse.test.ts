// A sparse checkout that leaves .agents out loses nothing of it.
import { expect, test } from 'vitest';
import { generate } from '../../src/index.js';
import { Repo } from '../support/repo.js';
import { ARTIFACT, ODD_MANUAL } from '../support/stored.js';

function sparseWith(files) {
  const repo = Repo.create();
  repo.commit('Start', ['web/a.js', 'api/b.js']);
  repo.commit('Add what agents read', files);
  repo.git('sparse-checkout', 'set', 'web');
  return repo;
}

test.each([ARTIFACT, '.agents/agents.workspace.json'])('"manual" in %s and the settings are kept', async (place) => {
  const repo = sparseWith({
    [place]: `{"manual": ${ODD_MANUAL}}`,
    '.agents/workspace-miner.json': '{"maxCommitFiles":7}',
  });
  expect(repo.cli(['generate', '--dry-run']).stdout).toContain(ODD_MANUAL);
  expect(repo.cli(['generate']).stderr).toContain('git add --sparse');
  expect(repo.read(ARTIFACT)).toContain(ODD_MANUAL);
  expect(JSON.parse(repo.read(ARTIFACT)).generated.history.settings.maxCommitFiles).toBe(7);
});

test('a hidden artifact is checked, validated and, when broken, refused', async () => {
  const repo = sparseWith({ [ARTIFACT]: '{"manual": {' });
  await expect(generate({ repo: repo.root })).rejects.toMatchObject({ code: 'ARTIFACT_INVALID' });
  expect(repo.cli(['validate']).status).toBe(1);
  await generate({ repo: repo.root, force: true });
  repo.git('add', '--sparse', ARTIFACT);
  repo.git('commit', '-qm', 'Mine');
  repo.git('sparse-checkout', 'reapply');
  expect([repo.cli(['generate', '--check']).status, repo.cli(['validate']).status]).toEqual([0, 0]);
});

test('the incident export is read too, and a row that it leaves out is named', async () => {
  const rows = 'title,date,paths\nDown,2024-01-02,web/a.js\n# Slow,2024-01-03,api/b.js\n';
  const { generated } = (await generate({ repo: sparseWith({ '.agents/incidents.csv': rows }).root })).workspace;
  expect(generated.history.commits.incidents).toBe(1);
  expect(generated.warnings).toContainEqual(expect.stringContaining('In .agents/incidents.csv, row 3 is left out'));
});
