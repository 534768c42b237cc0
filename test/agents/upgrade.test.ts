// What `install` of 0.1.0 wrote, which people have committed.
import { expect, test } from 'vitest';
import { CLIENTS } from '../../src/agents/clients/index.js';
import { Agent, FRAGILE, HOOKS_FILE, install, PARTNER, project } from './project.js';

const [LAUNCHER, PERSONAL] = ['.claude/workspace-miner.sh', '.claude/settings.local.json'];
const NOTICE =
  '{"systemMessage":"workspace-miner was not found, so no determination was made. Install workspace-miner in this project or globally."}';
const running = (words) =>
  't=node_modules/.bin/workspace-miner; d=.; until [ -x $d/$t ] || [ -d $d/.git ] || [ $d -ef $d/.. ] || [ ! -d $d/.. ]; do d=$d/..; done; x=$d/$t; ' +
  '[ -x "$x" ] || x=$(command -v workspace-miner) || x=$(git rev-parse --git-common-dir 2>&-)/../$t; ' +
  `[ -x "$x" ] && exec "$x" ${words}; while read -r x; do :; done;`;
const inline = (client) => `sh -c '${running(`hook ${client}`)} echo "$1"' sh '${NOTICE}'`;
const COMMANDS = {
  codex: inline('codex'),
  gemini: inline('gemini'),
  claude:
    'cd "$CLAUDE_PROJECT_DIR"; s=.claude/workspace-miner.sh; [ -f $s ] || cd ./$(git rev-parse --show-cdup); ' +
    '[ -f $s ] || s=$(git rev-parse --git-common-dir)/../$s; sh "$s" hook claude || exit 1',
};
const SCRIPT = `# Finds workspace-miner for the hooks, and runs it. Written by \`workspace-miner install\`.
${running('"$@"')} echo '${NOTICE}' # This comment makes a CRLF line ending harmless.
`;

/** Today's file, with the command of that release and without the hook on the prompt. */
function backdate(repo, client, file) {
  const document = JSON.parse(repo.read(file));
  for (const [event, [group]] of Object.entries(document.hooks)) {
    group.hooks[0].command = COMMANDS[client];
    if (CLIENTS[client].moments[event] === 'prompt') delete document.hooks[event];
  }
  repo.write({ [file]: document });
}

test.each(['codex', 'claude', 'gemini'])('the hooks of %s still check, and install replaces them', async (client) => {
  const repo = project();
  await install(repo, client);
  const files = [HOOKS_FILE[client], ...(client === 'claude' ? [PERSONAL] : [])];
  const state = () => [repo.read(LAUNCHER), ...files.map((file) => JSON.parse(repo.read(file)))];
  const current = state();
  for (const file of files) backdate(repo, client, file);
  if (client === 'claude') repo.write({ [LAUNCHER]: SCRIPT });
  expect(new Agent(repo.edit(FRAGILE), client).stop().block).toContain(PARTNER);
  await install(repo, client);
  expect(state()).toEqual(current);
});

test('--remove takes them out too', async () => {
  const repo = project().write({ [LAUNCHER]: SCRIPT });
  for (const file of [HOOKS_FILE.claude, PERSONAL]) backdate(repo, 'claude', file);
  await install(repo, 'claude', true);
  expect(['.claude', '.mcp.json'].filter((path) => repo.exists(path))).toEqual([]);
});

test("doctor names them, also in a person's own file once a colleague has upgraded the shared one", () => {
  const repo = project();
  backdate(repo, 'codex', HOOKS_FILE.codex);
  backdate(repo, 'claude', PERSONAL);
  const { stdout } = repo.cli(['doctor']);
  expect(stdout).toMatch(/^pass +codex hooks .*earlier release.*install codex/m);
  expect(stdout).toMatch(/^fail +claude reach .*settings\.local\.json.*earlier release.*install claude/m);
});
