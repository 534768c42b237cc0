// The MCP server's entry: in TOML for Codex, and in JSON for the others.
import { isDeepStrictEqual } from 'node:util';
import { parse, TomlError } from 'smol-toml';
import { PACKAGE_NAME } from '../../files/package.js';
import { newlineOf } from '../../workspace/json-spans.js';
import type { Client } from '../clients.js';
import { type ConfigFile, jsonObjectOf, sectionOf } from './config-file.js';
import { withMember, withoutMember } from './json-edits.js';
import { isLauncher, SERVER_ENTRY } from './launcher.js';

const JSON_PLACE = ['mcpServers', PACKAGE_NAME];
const TABLE = `[mcp_servers.${PACKAGE_NAME}]`;
const OUR_HEADER = new RegExp(String.raw`^\s*\[\s*mcp_servers\s*\.\s*["']?${PACKAGE_NAME}["']?\s*[.\]]`);
const ARGS_LINE = `args = ["-c", '${SERVER_ENTRY.args[1]}']`;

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
  const servers = isToml(client) ? sectionOf(tomlOf(text), 'mcp_servers') : sectionOf(jsonObjectOf(text), 'mcpServers');
  return servers[PACKAGE_NAME];
}

function withTable(text: string): string {
  const table = `${text === '' ? '' : '\n'}${TABLE}\ncommand = "${SERVER_ENTRY.command}"\n${ARGS_LINE}\n`;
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

/** An entry of our name that is there already is left as it is. */
export function serverConfig(client: Client): ConfigFile {
  return {
    path: client.serverFile,
    blank: isToml(client) ? '' : '{}\n',
    add(text) {
      if (installedServer(text, client) !== undefined) return text;
      const added = isToml(client) ? withTable(text) : withMember(text, JSON_PLACE, { type: 'stdio', ...SERVER_ENTRY });
      if (installedServer(added, client) === undefined) throw new Error('"mcpServers" occurs twice');
      return added;
    },
    remove(text) {
      if (!isLauncher(installedServer(text, client))) return text;
      return isToml(client) ? withoutTable(text) : withoutMember(text, JSON_PLACE);
    },
  };
}
