import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { RULES } from '../src/rules/index.js';
import { cli, cliPath } from './support/cli.js';
import { projectRoot, temporaryFolder } from './support/folders.js';

const read = (page) => readFileSync(join(projectRoot, page), 'utf8');
const PAGES = [
  'README.md',
  ...readdirSync(join(projectRoot, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

function blocksOf(page, language) {
  return [...read(page).matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, 'gms'))].map((match) => match[1]);
}

/** The example shop, in a folder that has the package and its command installed. */
function installedShop() {
  const home = temporaryFolder();
  const [shop, bin] = [join(home, 'shop'), join(home, 'node_modules/.bin')];
  mkdirSync(bin, { recursive: true });
  symlinkSync(projectRoot, join(home, 'node_modules/workspace-miner'));
  symlinkSync(cliPath, join(bin, 'workspace-miner'));
  execFileSync(process.execPath, [join(projectRoot, 'examples/shop/build.mjs'), shop]);
  return {
    home,
    options: { cwd: shop, encoding: 'utf8', env: { ...process.env, PATH: bin + delimiter + process.env.PATH } },
  };
}

test("the README's session prints what it shows", () => {
  const { options } = installedShop();
  cli(options.cwd, ['init']);
  const steps = blocksOf('README.md', 'console').flatMap((block) => block.split(/^\$ /m).slice(1));
  const statuses = steps.map((step) => {
    const [command, ...shown] = step.trimEnd().split('\n');
    const { status, stdout } = spawnSync('sh', ['-c', command], options);
    expect(stdout).toContain(shown.join('\n'));
    return status;
  });
  expect(statuses).toEqual([0, 0, 1]);
  writeFileSync(join(options.cwd, '.agents/workspace-miner.json'), blocksOf('README.md', 'json')[0]);
  expect(cli(options.cwd, ['check'])).toMatchObject({ status: 0, stdout: expect.not.stringContaining('Omits') });
});

test.each(['README.md', 'docs/api.md'])('the programs in %s print what their comments say', (page) => {
  const { home, options } = installedShop();
  cli(options.cwd, ['generate']);
  const programs = blocksOf(page, 'js');
  expect(programs.length).toBeGreaterThan(0);
  for (const program of programs) {
    writeFileSync(join(home, 'example.mjs'), program);
    const promised = [...program.matchAll(/console\.log\(.*; \/\/ (.*)/g)].map((match) => `${match[1]}\n`);
    const env = { ...options.env, FORCE_COLOR: '0' };
    expect(execFileSync(process.execPath, [join(home, 'example.mjs')], { ...options, env })).toBe(promised.join(''));
  }
});

test('every link between pages leads to a file and a heading', () => {
  const anchorsOf = (page) =>
    [...read(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = PAGES.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)]
      .filter(([, file, anchor]) => {
        const target = file === '' ? page : join(dirname(page), file);
        return !existsSync(join(projectRoot, target)) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
      })
      .map(([link]) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
  for (const page of PAGES.slice(1)) expect(read('README.md')).toContain(`](${page})`);
});

test('every error code and every setting is explained', () => {
  const codes = read('src/model/errors.ts').match(/(?<=\| ')[A-Z_]+/g);
  expect(codes.filter((code) => !read('docs/failures.md').includes(`\`${code}\``))).toEqual([]);
  const settings = Object.keys(JSON.parse(read('schema/settings.schema.json')).properties);
  expect(settings.filter((name) => !read('docs/settings.md').includes(name))).toEqual([]);
});

test('every rule has its section and its test', () => {
  const lacking = RULES.filter(
    ({ code }) =>
      !read('docs/rules.md').includes(`### \`${code}\``) ||
      !existsSync(join(projectRoot, `test/rules/${code}.test.ts`)),
  );
  expect(lacking.map(({ code }) => code)).toEqual([]);
});
