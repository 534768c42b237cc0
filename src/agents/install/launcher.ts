// The shell script that a client runs. It is committed with the project, so it names no absolute path, and it finds
// an installed copy or says that there is none: it never downloads one.
import { PACKAGE_NAME } from '../../files/package.js';
import type { Client, ServerCommand } from '../clients/client.js';
import { bodyOf } from './config-file.js';

export interface Script {
  path: string;
  text: string;
  /** What earlier releases wrote there. */
  earlier: string[];
}

export const LOCAL_TOOL = `node_modules/.bin/${PACKAGE_NAME}`;
const OPENING = `t=${LOCAL_TOOL};`;
const REMEDY = `Install ${PACKAGE_NAME} in this project or globally.`;
const NOT_FOUND = JSON.stringify({
  systemMessage: `${PACKAGE_NAME} was not found, so no determination was made. ${REMEDY}`,
});
const NOT_RUN = JSON.stringify({
  systemMessage: `${PACKAGE_NAME} was not found or could not start, so no determination was made. ${REMEDY}`,
});
/** The event is read to its end, since a client takes a broken pipe for a failed hook. */
const READ_ALL = 'while read -r x; do :; done;';

/** Tries the folders up to the repository's root, then the PATH, then the main checkout of a linked worktree. */
function finding(tool: string): string {
  return [
    `${OPENING} d=.;`,
    'until [ -x $d/$t ] || [ -d $d/.git ] || [ $d -ef $d/.. ] || [ ! -d $d/.. ]; do d=$d/..; done; x=$d/$t;',
    `[ -x ${tool} ] || x=$(command -v ${PACKAGE_NAME}) || x=$(git rev-parse --git-common-dir 2>&-)/../$t;`,
    `[ -x ${tool} ] &&`,
  ].join(' ');
}

/** It has no braces, which .mcp.json would expand. */
function launching(words: string): string {
  return `${finding('"$x"')} exec "$x" ${words};`;
}

function launcherScript(running: string, notice: string): string {
  return `# Finds ${PACKAGE_NAME} for the hooks, and runs it. Written by \`${PACKAGE_NAME} install\`.
${running} ${READ_ALL} echo '${notice}' # This comment makes a CRLF line ending harmless.
`;
}

/** The script is looked for where the client started, at the root, then in the main checkout. */
function findingScript(file: string): string {
  return [
    `s=${file};`,
    '[ -f $s ] || cd ./$(git rev-parse --show-cdup);',
    '[ -f $s ] || s=$(git rev-parse --git-common-dir)/../$s;',
  ].join(' ');
}

function inlineWords({ name, isStrict }: Client): string {
  const telling = `${READ_ALL} printf $1${isStrict ? ' >&2' : ''}`;
  return `'IFS=; ${finding('$x')} $x hook ${name} && exit; ${telling}' sh '${NOT_RUN.replaceAll('"', '\\042')}'`;
}

/** With the variable unset, `cd` would go home. On a commit from before the script, `sed` reads the event to its end. */
function scriptWords({ name, projectVariable }: Client, file: string): string {
  return `'IFS=; HOME=. cd $${projectVariable}; ${findingScript(file)} sh $s hook ${name} || sed d'`;
}

/**
 * A client gives this to the person's own shell, which may be PowerShell, and may deny the tool unless it ends well:
 * `cd .` does in any shell, even where there is no `sh`. PowerShell 5.1 drops a double quote from an argument, so there
 * is none. Instead, -f and an empty IFS keep a path whole, and printf makes the quotes of the notice.
 */
export function hookCommand(client: Client): string {
  return `sh -fc ${client.launcherFile ? scriptWords(client, client.launcherFile) : inlineWords(client)}; cd .`;
}

/** What earlier releases wrote. `install` replaces it. */
function earlierCommands({ name, launcherFile, projectVariable }: Client): string[] {
  const project = `"$${projectVariable}"`;
  const entering = projectVariable ? `[ -d ${project} ] && cd ${project}; ` : '';
  return [
    `sh -c '${entering}${launching(`hook ${name}`)} ${READ_ALL} echo "$1"' sh '${NOT_FOUND}'`,
    ...(launcherFile ? [`cd ${project}; ${findingScript(launcherFile)} sh "$s" hook ${name} || exit 1`] : []),
  ];
}

/** Whether a hook's command is just as `install` wrote it, in any release. */
export function isUnedited(command: string, client: Client): boolean {
  return command === hookCommand(client) || earlierCommands(client).includes(command);
}

/** The file of code that `install` writes for a client, if any: a launcher script or a plugin. */
export function scriptOf(client: Client): Script | undefined {
  if (client.plugin) return { path: client.hooksFile, text: client.plugin(hookCommand(client)), earlier: [] };
  if (client.launcherFile === undefined) return undefined;
  const text = launcherScript(`${finding('"$x"')} "$x" "$@" && exit;`, NOT_RUN);
  return { path: client.launcherFile, text, earlier: [launcherScript(launching('"$@"'), NOT_FOUND)] };
}

/** Whether a file has one of these texts, whatever its line endings. */
export function isOneOf(text: string, texts: readonly string[]): boolean {
  return texts.includes(bodyOf(text).replaceAll('\r\n', '\n'));
}

export function isAsWritten(text: string, script: Script): boolean {
  return isOneOf(text, [script.text, ...script.earlier]);
}

export const SERVER_COMMAND: ServerCommand = {
  command: 'sh',
  args: ['-c', `${launching('mcp')} echo "${PACKAGE_NAME} was not found. ${REMEDY}" >&2; exit 127`],
};

export function serverEntry(client: Client): Record<string, unknown> {
  return client.serverEntry?.(SERVER_COMMAND) ?? { type: 'stdio', ...SERVER_COMMAND };
}

/** Whether `install` wrote a server's entry. */
export function isLauncher(entry: unknown): boolean {
  return JSON.stringify(entry ?? null).includes(OPENING);
}

/** Whether a command runs our hook, be it the launcher or one that a person wrote. */
export function runsHook(command: unknown, { name }: Client): command is string {
  return typeof command === 'string' && command.includes(PACKAGE_NAME) && command.includes(` hook ${name}`);
}
