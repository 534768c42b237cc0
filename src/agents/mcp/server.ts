import { fileURLToPath } from 'node:url';
import {
  type CallToolResult,
  CLIENT_CAPABILITIES_META_KEY,
  inputRequired,
  inputResponse,
  ProtocolError,
  ProtocolErrorCode,
  type Root,
  Server,
  type ServerContext,
  type Tool,
} from '@modelcontextprotocol/server';
import { z } from 'zod';
import { openGate } from '../../check/open.js';
import { PACKAGE_NAME, packageVersion } from '../../files/package.js';
import { locateWorkTree, type WorkTree } from '../../git/locate.js';
import { messageOf } from '../../model/errors.js';
import { isRecord } from '../../model/json.js';
import { plainText } from '../../model/text.js';
import { DATA_NOTE } from '../advice.js';
import { checkoutsOf } from '../worktrees.js';
import type { Answer } from './answer.js';
import { changeAssessment, relatedFiles } from './change-answers.js';
import { coChangePartners, fileContext, fragileFiles } from './file-answers.js';
import { requireSibling, siblingAt } from './places.js';
import { plannedChange } from './plan-answer.js';
import { TOOLS } from './tools.js';

const INSTRUCTIONS =
  "These tools tell what this repository's history and its people have recorded: which files are fragile, and which " +
  `change together. Give ${TOOLS.plan} a task in words to find its files. Look a file up before you edit it, and ` +
  `give ${TOOLS.assess} all the files of your change before you finish. No answer approves a change. ${DATA_NOTE}`;
const ROOTS_MS = 2000;

const annotations = { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: false };
const name = z.string().min(1).max(4096);
const path = name.describe(
  'A file or a folder, from the repository root or absolute. In another worktree, give it absolute.',
);
const paths = z.array(path).max(200);
const worktree = name
  .optional()
  .describe('The folder of the worktree that you work in, if it is not where you started.');

interface Offered {
  description: string;
  model: z.ZodType;
  answer(tree: WorkTree, input: unknown): Promise<Answer>;
}

function offer<Shape extends z.ZodRawShape>(
  description: string,
  shape: Shape,
  answer: (tree: WorkTree, input: z.infer<z.ZodObject<Shape>>) => Promise<Answer>,
): Offered {
  const model = z.object(shape);
  return { description, model, answer: (tree, input) => answer(tree, model.parse(input)) };
}

const chosen = (tree: WorkTree, given: string | undefined): WorkTree => (given ? requireSibling(tree, given) : tree);

const OFFERED = new Map<string, Offered>([
  [
    TOOLS.context,
    offer(
      'Whether a file is fragile, on what evidence, and which files change with it. Ask before editing.',
      { path },
      (tree, input) => fileContext(tree, input.path),
    ),
  ],
  [
    TOOLS.partners,
    offer(
      'The files that change when this one does, strongest first: mined from history or listed by a person.',
      { path },
      (tree, input) => coChangePartners(tree, input.path),
    ),
  ],
  [
    TOOLS.fragile,
    offer(
      'The files with a recent revert or incident, or that a person marked as fragile, most fragile first.',
      { limit: z.int().min(1).max(500).default(50).describe('The most files to list.') },
      async (tree, input) => fragileFiles(await openGate(tree.root), input.limit),
    ),
  ],
  [
    TOOLS.assess,
    offer(
      'What the evidence says about changing exactly these files together. deny: a fragile file lacks a strong ' +
        'partner. warn: a partner is missing. annotate: a remark, such as that a file is fragile. none: nothing is on record.',
      { paths: paths.min(1).describe('Every file of the change, in one call.'), worktree },
      (tree, input) => changeAssessment(chosen(tree, input.worktree), input.paths),
    ),
  ],
  [
    TOOLS.related,
    offer(
      'The five files outside a change that are most worth a look, with reasons, even where nothing calls for a warning.',
      { paths: paths.optional().describe('The files of the change. Default: all that is uncommitted.'), worktree },
      (tree, input) => relatedFiles(chosen(tree, input.worktree), input.paths?.length ? input.paths : undefined),
    ),
  ],
  [
    TOOLS.plan,
    offer(
      'Where a task lands: the files to edit, the tests and pages that follow, past commits to imitate, and attempts ' +
        'that were reverted. Ask first, when you have a task and no path yet.',
      {
        task: z.string().describe('The task in words, or a whole issue with its stack trace. At most 64 KB.'),
        worktree,
      },
      (tree, input) => plannedChange(chosen(tree, input.worktree), input.task),
    ),
  ],
]);

/** The client's roots, or none if it has no such thing. Since 2026-07-28 they come with a retry: undefined until then. */
async function rootsOf(server: Server, { mcpReq }: ServerContext): Promise<Root[] | undefined> {
  const declared = (mcpReq.envelope as Record<string, unknown> | undefined)?.[CLIENT_CAPABILITIES_META_KEY];
  if (isRecord(declared)) {
    if (declared.roots && mcpReq.inputResponses === undefined) return undefined;
    const response = inputResponse(mcpReq.inputResponses, 'roots');
    return response.kind === 'roots' ? response.roots : [];
  }
  if (!server.getClientCapabilities()?.roots) return [];
  return server.listRoots(undefined, { timeout: ROOTS_MS }).then(
    ({ roots }) => roots,
    () => [],
  );
}

/** A client may keep its servers when it enters a worktree, and tell where it is through its first root. */
function clientTree(tree: WorkTree, [first]: Root[]): WorkTree {
  try {
    return (first && siblingAt(tree, fileURLToPath(first.uri))) ?? tree;
  } catch {
    return tree;
  }
}

function failure(error: unknown): CallToolResult {
  const cause = error instanceof z.ZodError ? z.prettifyError(error) : `For the person: ${messageOf(error)}`;
  const text = `No determination was made, which is not approval. ${plainText(cause, 2000)}`;
  return { content: [{ type: 'text', text }], isError: true };
}

/** The SDK's higher-level server would report an unknown tool as that tool's own failure, against the protocol. */
export function createServer(folder: string, followsClient: boolean): Server {
  const identity = { name: PACKAGE_NAME, version: packageVersion() };
  const server = new Server(identity, { capabilities: { tools: {} }, instructions: INSTRUCTIONS });
  server.setRequestHandler('tools/list', () => ({
    tools: Array.from(OFFERED, ([name, { description, model }]) => {
      const inputSchema = z.toJSONSchema(model, { io: 'input', target: 'draft-7' }) as Tool['inputSchema'];
      return { name, description, inputSchema, annotations };
    }),
  }));
  server.setRequestHandler('tools/call', async ({ params }, context) => {
    const tool = OFFERED.get(params.name);
    if (!tool)
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, `There is no tool ${plainText(params.name, 100)}.`);
    try {
      const home = locateWorkTree(folder);
      const roots = followsClient && checkoutsOf(home).length > 1 ? await rootsOf(server, context) : [];
      if (!roots) return inputRequired({ inputRequests: { roots: inputRequired.listRoots() } });
      const { text, result } = await tool.answer(clientTree(home, roots), params.arguments ?? {});
      return { content: [{ type: 'text', text }], structuredContent: result };
    } catch (error) {
      return failure(error);
    }
  });
  return server;
}
