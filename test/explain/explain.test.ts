import { expect, test } from 'vitest';
import { cli } from '../support/cli.js';
import { CHECKOUT, HARMLESS, shopHistory, WEBHOOK } from '../support/shop.js';

const MOVED = 'src/routes/pay.ts';
const repo = shopHistory();
repo.git('mv', CHECKOUT, MOVED);
repo.commit('Rename the route');

test('it tells why a file is fragile, its former names, and its partners both ways with examples', () => {
  const { status, stdout } = cli(repo.path('src'), ['explain', 'routes/pay.ts']);
  expect(status).toBe(0);
  expect(stdout).toContain('Fragile: it had a revert or incident');
  expect(stdout).toContain(`Former names\n  ${CHECKOUT}`);
  expect(stdout).toContain(`':(top)${CHECKOUT}'`);
  expect(stdout).toMatch(/When it changes, so do\n.*payment\.ts {2}\(11 of 12 commits\)\n.*stop charging twice/);
  expect(stdout).toMatch(/It changes when these do\n.*payment\.ts {2}\(11 of 11 commits\)/);
});

test('a former name finds the file, and `manual` is shown apart', () => {
  const manual = {
    fragileFiles: [{ path: MOVED, reason: 'takes money' }],
    coChangePatterns: [{ files: [MOVED, HARMLESS] }],
  };
  repo.write({ '.agents/workspace.json': { manual } }).cli(['generate']);
  const explanation = repo.cli(['explain', CHECKOUT, '--json']).json();
  expect(explanation).toMatchObject({
    path: MOVED,
    manual: { fragility: { reason: 'takes money' }, partners: [{ path: HARMLESS }] },
  });
  expect(explanation.mined.partners[0].path).toBe(WEBHOOK);
});

test('a quiet file is not approved, and a new one has no history', () => {
  expect(repo.cli(['explain', HARMLESS]).stdout).toContain('not approval');
  expect(repo.edit('new.ts').cli(['explain', 'new.ts', '--json']).json().mined).toBeNull();
});

test.each(['src/typo.ts', '../outside.ts'])('%s is refused', (path) => {
  expect(repo.cli(['explain', path])).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(path) });
});
