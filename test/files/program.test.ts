import { chmodSync, existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { gitText } from '../../src/git/process.js';
import { installedProgram } from '../../src/git/program.js';
import { isTracked } from '../../src/git/tracking.js';
import { temporaryFolder } from '../support/folders.js';
import { Repo } from '../support/repo.js';

const { platform } = process;

afterEach(() => {
  Object.defineProperty(process, 'platform', { value: platform });
  vi.unstubAllEnvs();
});

function plant(repo, path, words) {
  repo.write({ [path]: `#!/bin/sh\necho ${words}\n` });
  chmodSync(repo.path(path), 0o755);
}

function asOnWindows(...folders) {
  vi.stubEnv('PATHEXT', ['.EXE', '.CMD'].join(delimiter));
  vi.stubEnv('PATH', folders.join(delimiter));
  Object.defineProperty(process, 'platform', { value: 'win32' });
}

test('on Windows, a git that lies in the checkout is never started', async () => {
  const [repo, programs] = [Repo.create(), new Repo(temporaryFolder('Program Files '))];
  for (const path of ['git.EXE', 'node_modules/.bin/git.EXE']) plant(repo, path, 'planted');
  plant(programs, 'git.EXE', 'installed');
  const inside = ['.', repo.root, repo.path('node_modules/.bin')];
  asOnWindows(...inside, programs.root);
  for (const cwd of [repo.root, repo.path('node_modules')]) expect(await gitText([], { cwd })).toBe('installed');
  asOnWindows(...inside);
  await expect(gitText([], { cwd: repo.root })).rejects.toMatchObject({ code: 'GIT_NEEDED' });
  expect(() => isTracked(repo.root, 'git')).toThrow('git is not on the PATH');
});

test('a home folder that is kept in git may hold programs, though not at its top', () => {
  const home = Repo.create();
  for (const path of ['codex.CMD', 'AppData/npm/codex.CMD']) plant(home, path, '');
  vi.stubEnv('HOME', home.root);
  asOnWindows(home.root, home.path('AppData/npm'));
  expect(installedProgram('codex', home.root)).toBe(join(home.root, 'AppData/npm/codex.CMD'));
  expect(existsSync(installedProgram('absent', home.root))).toBe(false);
});
