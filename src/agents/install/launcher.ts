// The shell script that a client runs. It is committed with the project, so it names no absolute path, and it finds
// an installed copy or says that there is none: it never downloads one.
import { PACKAGE_NAME } from '../../files/package.js';
import type { Client } from '../clients.js';

export const LOCAL_TOOL = `node_modules/.bin/${PACKAGE_NAME}`;
const OPENING = `t=${LOCAL_TOOL};`;
const REMEDY = `Install ${PACKAGE_NAME} in this project or globally.`;
const NOT_FOUND = JSON.stringify({
  systemMessage: `${PACKAGE_NAME} was not found, so no determination was made. ${REMEDY}`,
});
/** The event is read to its end, since a client takes a broken pipe for a failed hook. */
const READ_ALL = 'while read -r x; do :; done;';

/**
 * Tries the folders up to the repository's root, then the PATH, then the main checkout of a linked worktree.
 * It has no single quote or backslash, to read alike in every shell, and no braces, which .mcp.json would expand.
 */
function launching(words: string): string {
  return [
    `${OPENING} d=.;`,
    'until [ -x $d/$t ] || [ -d $d/.git ] || [ $d -ef $d/.. ] || [ ! -d $d/.. ]; do d=$d/..; done; x=$d/$t;',
    `[ -x "$x" ] || x=$(command -v ${PACKAGE_NAME}) || x=$(git rev-parse --git-common-dir 2>&-)/../$t;`,
    `[ -x "$x" ] && exec "$x" ${words};`,
  ].join(' ');
}

/** Codex runs this in the person's own shell, which may not be a POSIX one, and asks for trust anew if it changes. */
function inlineCommand({ name }: Client): string {
  const inProject = name === 'claude' ? '[ -d "$CLAUDE_PROJECT_DIR" ] && cd "$CLAUDE_PROJECT_DIR"; ' : '';
  return `sh -c '${inProject}${launching(`hook ${name}`)} ${READ_ALL} echo "$1"' sh '${NOT_FOUND}'`;
}

export const LAUNCHER_SCRIPT = `# Finds ${PACKAGE_NAME} for the hooks, and runs it. Written by \`${PACKAGE_NAME} install\`.
${launching('"$@"')} ${READ_ALL} echo '${NOT_FOUND}' # This comment makes a CRLF line ending harmless.
`;

export function isLauncherScript(text: string): boolean {
  return text.replaceAll('\r\n', '\n') === LAUNCHER_SCRIPT;
}

/** A script is looked for where the client started, at the root, then in the main checkout. Exit 2 would block. */
export function hookCommand(client: Client): string {
  if (client.launcherFile === undefined) return inlineCommand(client);
  return [
    `cd "$CLAUDE_PROJECT_DIR"; s=${client.launcherFile};`,
    '[ -f $s ] || cd ./$(git rev-parse --show-cdup);',
    '[ -f $s ] || s=$(git rev-parse --git-common-dir)/../$s;',
    `sh "$s" hook ${client.name} || exit 1`,
  ].join(' ');
}

export const SERVER_ENTRY = {
  command: 'sh',
  args: ['-c', `${launching('mcp')} echo "${PACKAGE_NAME} was not found. ${REMEDY}" >&2; exit 127`],
};

/** Whether a hook's command is just as `install` wrote it, in any release. */
export function isUnedited(command: string, client: Client): boolean {
  return command === hookCommand(client) || command === inlineCommand(client);
}

/** Whether `install` wrote a server's entry. */
export function isLauncher(entry: unknown): boolean {
  return JSON.stringify(entry ?? null).includes(OPENING);
}

/** Whether a command runs our hook, be it the launcher or one that a person wrote. */
export function runsHook(command: unknown, { name }: Client): command is string {
  return typeof command === 'string' && command.includes(PACKAGE_NAME) && command.includes(` hook ${name}`);
}
