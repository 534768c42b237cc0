import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';
import type { Gate } from '../../check/open.js';
import { openGate } from '../../check/open.js';
import { PACKAGE_NAME, packageVersion } from '../../files/package.js';
import { messageOf } from '../../model/errors.js';
import { plainText } from '../../model/text.js';
import { DATA_NOTE } from '../advice.js';
import { type Answer, changeAssessment, coChangePartners, fileContext, fragileFiles } from './answers.js';
import { TOOLS } from './tools.js';

const INSTRUCTIONS =
  "These tools tell what this repository's history and its people have recorded: which files are fragile, and which " +
  `change together. Look a file up before you edit it, and give ${TOOLS.assess} all the files of your change before ` +
  `you finish. No answer approves a change. ${DATA_NOTE}`;

const annotations = { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: false };
const path = z.string().min(1).max(4096).describe('A file, from the repository root or absolute.');

export function createServer(folder: string): McpServer {
  const server = new McpServer({ name: PACKAGE_NAME, version: packageVersion() }, { instructions: INSTRUCTIONS });

  // Each call opens the gate anew, so a changed artifact, setting or waiver counts at once.
  async function reply(answer: (gate: Gate) => Answer | Promise<Answer>): Promise<CallToolResult> {
    try {
      const { text, result } = await answer(await openGate(folder));
      return { content: [{ type: 'text', text }], structuredContent: result };
    } catch (error) {
      const text = `No determination was made, which is not approval. For the person: ${plainText(messageOf(error), 2000)}`;
      return { content: [{ type: 'text', text }], isError: true };
    }
  }

  server.registerTool(
    TOOLS.context,
    {
      description: 'Whether a file is fragile, on what evidence, and which files change with it. Ask before editing.',
      inputSchema: { path },
      annotations,
    },
    (input) => reply((gate) => fileContext(gate, input.path)),
  );
  server.registerTool(
    TOOLS.partners,
    {
      description:
        'The files that change when this one does, strongest first: mined from history or listed by a person.',
      inputSchema: { path },
      annotations,
    },
    (input) => reply((gate) => coChangePartners(gate, input.path)),
  );
  server.registerTool(
    TOOLS.fragile,
    {
      description:
        'The files with a recent revert or incident, or that a person marked as fragile, most fragile first.',
      inputSchema: { limit: z.int().min(1).max(500).default(50).describe('The most files to list.') },
      annotations,
    },
    (input) => reply((gate) => fragileFiles(gate, input.limit)),
  );
  server.registerTool(
    TOOLS.assess,
    {
      description:
        'What the evidence says about changing exactly these files together. deny: a fragile file lacks a strong ' +
        'partner. warn: a partner is missing. annotate: a remark, such as that a file is fragile. none: nothing is on record.',
      inputSchema: { paths: z.array(path).min(1).max(200).describe('Every file of the change, in one call.') },
      annotations,
    },
    (input) => reply((gate) => changeAssessment(gate, input.paths)),
  );
  return server;
}
