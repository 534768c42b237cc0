/** The plugin that `install` writes. It is committed with the project, so it holds no judgement and imports only Node. */
export function pluginText(command: string, shells: readonly string[], edits: readonly string[]): string {
  return `// Passes OpenCode's events to workspace-miner, and its replies back. Written by \`workspace-miner install\`.
import { execFile } from 'node:child_process';

const COMMAND = ${JSON.stringify(command)};
const SHELLS = ${JSON.stringify(shells)};
const EDITS = ${JSON.stringify(edits)};

// OpenCode may load the plugin twice in one process, so these are shared.
const parents = new Map();
const starts = new Map();
const turns = new Map();
const stops = new Set();
let isClosing = false;

export const WorkspaceMiner = async ({ client, directory }) => {
  const rootOf = (id) => (parents.has(id) ? rootOf(parents.get(id)) : id);

  // Never rejects: a hook that cannot run must not stand in a tool's way.
  async function send(hook_event_name, id, fields) {
    const event = { hook_event_name, cwd: directory, session_id: rootOf(id), ...fields };
    if (parents.has(id)) event.agent_id = id;
    const reply = await new Promise((resolve) => {
      const child = execFile('sh', ['-c', COMMAND], { cwd: directory, timeout: 30000 }, (_, output) => resolve(output));
      child.stdin.on('error', () => {}).end(JSON.stringify(event));
    })
      .then(JSON.parse)
      .catch(() => ({}));
    if (reply.systemMessage)
      client.tui.showToast({ body: { message: reply.systemMessage, variant: 'warning' } }).catch(() => {});
    return { context: reply.hookSpecificOutput?.additionalContext, refusal: reply.reason };
  }

  async function stop(id, { agent, model, stop_hook_active }) {
    const { refusal } = await send('session.idle', id, { stop_hook_active });
    if (!refusal) return;
    const parts = [{ type: 'text', text: refusal, metadata: { workspaceMiner: true } }];
    await client.session.prompt({ path: { id }, body: { agent, model, parts } });
  }

  return {
    async 'chat.message'({ sessionID: id }, { message, parts }) {
      if (parents.has(id)) return;
      const stop_hook_active = parts.some((part) => part.metadata?.workspaceMiner);
      turns.set(id, { agent: message.agent, model: message.model, stop_hook_active });
      const source = starts.has(id) ? starts.get(id) : 'resume';
      starts.set(id, undefined);
      const prompt = parts.flatMap((part) => (part.type === 'text' && !part.synthetic ? part.text : [])).join('\\n');
      const replies = [source && (await send('session.start', id, { source })), await send('chat.message', id, { prompt })];
      const text = replies.flatMap((reply) => reply?.context ?? []).join('\\n');
      const part = { id: parts.at(-1)?.id + 'w', sessionID: id, messageID: message.id };
      if (text && parts.length > 0) parts.push({ ...part, type: 'text', text, synthetic: true });
    },
    async 'tool.execute.before'({ tool, sessionID }, { args }) {
      if (SHELLS.includes(tool)) await send('tool.execute.before', sessionID, { tool_name: tool, tool_input: args });
    },
    async 'tool.execute.after'({ tool, sessionID, args }, result) {
      if (!EDITS.includes(tool)) return;
      const call = { tool_name: tool, tool_input: args, tool_response: { exists: result.metadata?.exists } };
      const { context } = await send('tool.execute.after', sessionID, call);
      if (context) result.output += '\\n\\n' + context;
    },
    async event({ event: { type, properties } }) {
      const id = properties?.sessionID ?? properties?.info?.id;
      if (type === 'session.created' && properties.info.parentID) parents.set(id, properties.info.parentID);
      if (type === 'session.created' && !starts.has(id)) starts.set(id, 'startup');
      if (type === 'session.compacted') starts.set(id, 'compact');
      if (type === 'session.error' && properties.error?.name === 'MessageAbortedError') turns.delete(id);
      // Nobody is left to answer.
      if (isClosing && /^(permission|question)\\.asked$/.test(type))
        await client.session.abort({ path: { id: rootOf(id) } }).catch(() => {});
      if (type !== 'session.idle' || !turns.has(id)) return;
      const entry = { since: Date.now(), done: stop(id, turns.get(id)).catch(() => {}) };
      turns.delete(id);
      stops.add(entry);
      await entry.done;
      stops.delete(entry);
    },
    // \`opencode run\` closes as soon as the agent is idle, so a stop that has just begun is seen through.
    async dispose() {
      isClosing = true;
      await Promise.all([...stops].filter(({ since }) => Date.now() - since < 3000).map(({ done }) => done));
      isClosing = false;
    },
  };
};
`;
}
