// The MCP server's entry: in TOML or in JSON.
import { isDeepStrictEqual } from 'node:util';
import { parse, TomlError } from 'smol-toml';
import { PACKAGE_NAME } from '../../files/package.js';
import { newlineOf } from '../../workspace/json-spans.js';
import type { Client } from '../clients/index.js';
import { blankJson, type ConfigFile, jsonObjectOf, sectionOf } from './config-file.js';
import { withMember, withoutMember } from './json-edits.js';
import { isLauncher, SERVER_COMMAND, serverEntry } from './launcher.js';

const TABLE = `[mcp_servers.${PACKAGE_NAME}]`;
const OUR_HEADER = new RegExp(String.raw`^\s*\[\s*mcp_servers\s*\.\s*["']?${PACKAGE_NAME}["']?\s*[.\]]`);
const ARGS_LINE = `args = ["-c", '${SERVER_COMMAND.args[1]}']`;

export function tomlOf(text: string): Record<string, unknown> {
  try {
    return parse(text, { integersAsBigInt: 'asNeeded' });
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    throw new Error(`line ${error.line}, column ${error.column}: ${error.message}`);
  }
}

function isToml({ serverFile }: Client): boolean {
  return serverFile.endsWith('.toml');
}

/** Our server's entry, whoever wrote it. */
export function installedServer(text: string, client: Client): unknown {
  return sectionOf(isToml(client) ? tomlOf(text) : jsonObjectOf(text), client.serverSection)[PACKAGE_NAME];
}

function withTable(text: string): string {
  const table = `${text === '' ? '' : '\n'}${TABLE}\ncommand = "${SERVER_COMMAND.command}"\n${ARGS_LINE}\n`;
  const added = text + table.replaceAll('\n', newlineOf(text));
  try {
    tomlOf(added);
    return added;
  } catch {
    throw new Error('mcp_servers is written inline, so no [mcp_servers.<name>] table can be added');
  }
}

function othersOf(text: string): unknown {
  const document = tomlOf(text);
  const { [PACKAGE_NAME]: _, ...others } = sectionOf(document, 'mcp_servers');
  return { ...document, mcp_servers: others };
}

/** Drops our table with its sub-tables and the blank line before each. Comments stay. */
function withoutTable(text: string): string {
  const kept: string[] = [];
  let isOurs = false;
  for (const line of text.split(/(?<=\n)/)) {
    if (/^\s*\[/.test(line)) isOurs = OUR_HEADER.test(line);
    if (OUR_HEADER.test(line) && kept.at(-1)?.trim() === '') kept.pop();
    if (!isOurs || /^\s*(?:#|$)/.test(line)) kept.push(line);
  }
  const rest = kept.join('');
  if (rest !== text && isDeepStrictEqual(othersOf(rest), othersOf(text))) return rest;
  throw new Error(`${TABLE} is written in a form that only a person can remove`);
}

/** An entry of our name that is there already is left as it is, and so is one that `isShared` with another client. */
export function serverConfig(client: Client, isShared: () => boolean): ConfigFile {
  const place = [client.serverSection, PACKAGE_NAME];
  return {
    path: client.serverFile,
    blank: isToml(client) ? '' : blankJson(client.serverPreamble),
    add(text) {
      if (installedServer(text, client) !== undefined) return text;
      const added = isToml(client) ? withTable(text) : withMember(text, place, serverEntry(client));
      if (installedServer(added, client) === undefined) throw new Error(`"${client.serverSection}" occurs twice`);
      return added;
    },
    remove(text) {
      if (!isLauncher(installedServer(text, client)) || isShared()) return text;
      return isToml(client) ? withoutTable(text) : withoutMember(text, place);
    },
  };
}
