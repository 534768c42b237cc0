import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { test } from 'vitest';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];
const QUIET = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];
const MISSING = `none of ${NAMES.join(', ')} is on the PATH`;

const folders = (process.env.PATH ?? '').split(delimiter);
const executablePath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
const skipped = !executablePath && process.env.CI !== 'true';
if (skipped) process.stderr.write(`Skipped the report's browser tests: ${MISSING}.\n`);

/** A new window costs more than most tests, so all those of a process share one. */
let shared = null;

// biome-ignore lint/correctness/noEmptyPattern: vitest reads what a fixture needs from this pattern.
async function closeAtTheEnd({}, use) {
  await use();
  const page = await shared;
  shared = null;
  await page?.context().browser().close();
}

/** A test that needs Chromium. Without one it is skipped, except in CI, where it fails. */
export const browserTest = test.extend({ closing: [closeAtTheEnd, { scope: 'worker', auto: true }] }).skipIf(skipped);

/** Opens a file in a fresh state. `problems` gathers console errors and every request but the one for the file itself. */
export async function openPage(file, { viewport = { width: 1400, height: 900 }, colorScheme = 'light' } = {}) {
  if (!executablePath) throw new Error(`CI must run the browser tests, but ${MISSING}.`);
  shared ??= chromium
    .launch({ executablePath, args: QUIET, handleSIGTERM: false })
    .then((browser) => browser.newPage({ offline: true, permissions: ['clipboard-read', 'clipboard-write'] }));
  const page = await shared;
  page.removeAllListeners();
  await page.evaluate(() => location.protocol === 'file:' && localStorage.clear());
  await page.goto('about:blank');
  await Promise.all([page.setViewportSize(viewport), page.emulateMedia({ colorScheme })]);
  const url = pathToFileURL(file).href;
  const problems = [];
  page.on('request', (request) => request.url().split('#')[0] === url || problems.push(`request ${request.url()}`));
  page.on('console', (message) => ['error', 'warning'].includes(message.type()) && problems.push(message.text()));
  page.on('pageerror', (error) => problems.push(error.message));
  await page.goto(url);
  return { page, problems };
}
