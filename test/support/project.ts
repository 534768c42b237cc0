import { checkChange } from '../../src/index.js';
import { scriptedRepo, times } from './scripted.js';

export function checkedOut(commits) {
  const repo = scriptedRepo(commits);
  repo.git('reset', '-q', '--hard');
  return repo;
}

export function check(repo, options = {}) {
  return checkChange({ repo: repo.root, mine: true, ...options });
}

export function cliText({ options = 0, banner = 0 }) {
  const flags = times(options, (n) => `  if (argv.includes('--flag-number-${n}')) parsed.flagNumber${n} = true;\n`);
  const lines = times(banner, (n) => `  write('welcome, line ${n}');\n`);
  return `export function parseArgs(argv) {\n${flags.join('')}  return parsed;\n}\n\nexport function printBanner() {\n${lines.join('')}  flush();\n}\n`;
}

/** Edits of parseArgs always come with the manual, and the more frequent edits of printBanner never do. */
export function commandLineProject(rounds = 50) {
  const state = { options: 0, banner: 0 };
  const manual = () =>
    `# Options\n\n${times(state.options, (n) => `- \`--flag-number-${n}\` turns on ${n}\n`).join('')}`;
  const other = (n) => ({ files: { [`lib/part${n % 7}.js`]: `export const part${n % 7} = compute(${n});\n` } });
  const commits = times(rounds, (round) => {
    state.options++;
    const option = { files: { 'src/cli.js': cliText(state), 'docs/options.md': manual() } };
    const banners = times(2, () => ({ files: { 'src/cli.js': cliText({ ...state, banner: ++state.banner }) } }));
    return [option, other(2 * round), ...banners, other(2 * round + 1)];
  });
  return Object.assign(checkedOut(commits.flat()), { state });
}
