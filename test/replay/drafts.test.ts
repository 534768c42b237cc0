import { expect, test } from 'vitest';
import { checkedOut } from '../support/project.js';
import { times } from '../support/scripted.js';

const [CODE, LOG, SETTINGS] = ['src/size.js', 'CHANGELOG.md', '.agents/workspace-miner.json'];
const code = (count) => times(count + 1, (n) => `if (size === ${n}) grow(${n});\n`).join('');

/** Code nearly always lands with a note. Each request's first draft lacks it, and its follow-up is given. */
function withRequests(count, followUp, { squashed = false, pause = 3600 } = {}) {
  const [commits, heads] = [[], []];
  let [main, size, time] = [undefined, 0, 1_700_000_000];
  const add = (commit, seconds = 3600) => {
    time += seconds;
    return commits.push({ time, ...commit }) - 1;
  };
  for (let n = 1; n <= count; n++) {
    for (const _ of times(6, String))
      main = add({ files: { [CODE]: code(++size), [LOG]: `${size}\n` }, parents: main === undefined ? [] : [main] });
    const [draft, later] = [{ [CODE]: code(++size) }, followUp(n)];
    const head = add({ files: later, parents: [add({ files: draft, parents: [main] })] }, pause);
    heads.push(head);
    main = add({ message: `Grow (#${n})`, files: { ...draft, ...later }, parents: squashed ? [main] : [main, head] });
  }
  const repo = checkedOut(commits);
  const fetchRequests = (folder) => {
    for (const [at, head] of heads.entries()) repo.git('update-ref', `refs/${folder}/${at + 1}/head`, repo.oids[head]);
  };
  return { repo, fetchRequests };
}

const noteOrPage = (n) => (n % 2 ? { [LOG]: `note ${n}\n` } : { 'README.md': `${n}\n` });
const figures = (repo, ...more) => repo.cli(['backtest', '--drafts', '--json', ...more]).json();

test('drafts are found in merges, and each rule is judged by what came later', () => {
  const { repo } = withRequests(4, noteOrPage);
  const { gate, byRule, codeMaat } = figures(repo).drafts;
  const half = { count: 2, of: 4 };
  expect(gate).toMatchObject({ interrupted: { count: 4, of: 4 }, actedOn: half, caught: half });
  expect(byRule.filter(({ spoke }) => spoke > 0)).toEqual([{ code: 'missing-note', spoke: 4, actedOn: half }]);
  expect(codeMaat.actedOn).toEqual(half);
  expect(repo.cli(['backtest', '--drafts', '--list']).stdout).toMatch(
    /\(Acted on\.\).*\(Not acted on\.\).*missing-note +4 +2 of 4/s,
  );
  expect(repo.cli(['backtest', '--drafts']).stderr).toContain('Replayed 4 of 4 drafts.');
  expect(figures(repo, '--max-drafts', '1').drafts.gate.actedOn).toEqual({ count: 0, of: 1 });
});

test.each(['pull', 'merge-requests'])(
  'squashed requests are found in refs/%s, and until then it says how to fetch them',
  (folder) => {
    const { repo, fetchRequests } = withRequests(2, noteOrPage, { squashed: true });
    expect(repo.cli(['backtest', '--drafts']).stdout).toContain(
      `git fetch origin '+refs/${folder}/*/head:refs/${folder}/*/head'`,
    );
    fetchRequests(folder);
    expect(figures(repo).drafts.gate.interrupted.of).toBe(2);
  },
);

test('commits with no pause between them are no draft', () => {
  expect(figures(withRequests(2, noteOrPage, { pause: 60 }).repo).drafts).toBeNull();
});

test('--write lowers an ignored habit, says why, and keeps the rest of the settings', () => {
  const { repo } = withRequests(10, (n) => ({ 'README.md': `${n}\n` }));
  const settings = '\ufeff{\r\n  // Ours\r\n  "fragileDays": 90\r\n}\r\n';
  expect(repo.write({ [SETTINGS]: settings }).cli(['backtest', '--drafts']).stdout).toContain(
    '--write would lower missing-note',
  );
  expect(repo.read(SETTINGS)).toBe(settings);
  expect(repo.cli(['backtest', '--write']).stdout).toContain(
    'Lowered missing-note to "annotate" in .agents/workspace-miner.json: only 0 of its 10 warnings',
  );
  expect(repo.read(SETTINGS)).toBe(
    settings.replace('90', '90,\r\n  "rules": {\r\n    "missing-note": "annotate"\r\n  }'),
  );
  expect(figures(repo, '--write')).toMatchObject({ lowered: [], drafts: { gate: { interrupted: { count: 0 } } } });
  repo.write({ [SETTINGS]: { rules: { 'missing-note': 'deny' } } });
  expect(repo.cli(['backtest', '--write']).stdout).toContain('Left missing-note at "deny"');
});
