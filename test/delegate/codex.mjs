// Stands in for `codex app-server`. It plays the plan in its folder, and records there what it was sent.
import { spawn } from 'node:child_process';
import { appendFileSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { parse } from 'smol-toml';

const [folder, ...words] = process.argv.slice(2);
const plan = JSON.parse(readFileSync(join(folder, 'plan.json'), 'utf8'));
const record = (entry) => appendFileSync(join(folder, 'sent.jsonl'), `${JSON.stringify(entry)}\n`);
const send = (message) => process.stdout.write(`${JSON.stringify(message)}\n`);
const tell = (method, params) => send({ method, params: { threadId: 'thread-1', ...params } });

const hooks = ['sessionStart', 'preToolUse', 'stop'].map((eventName, displayOrder) => ({
  eventName,
  displayOrder,
  source: 'project',
  sourcePath: 'hooks.json',
  command: 'workspace-miner hook codex',
  enabled: true,
  trustStatus: 'trusted',
  ...plan.hook,
}));

const STEPS = {
  hook(name, status = 'completed', entries = [{ kind: 'context', text: 'workspace-miner checks edits' }]) {
    tell('hook/completed', { run: { ...hooks.find(({ eventName }) => eventName === name), status, entries } });
  },
  item(item) {
    for (const method of ['item/started', 'item/completed']) tell(method, { item });
  },
  write(path, text) {
    mkdirSync(dirname(path), { recursive: true });
    appendFileSync(path, text);
  },
  request: (method, params) => send({ id: method, method, params }),
  tell,
  linger() {
    const child = spawn('sleep', ['600'], { stdio: 'ignore' });
    child.unref();
    record({ pids: [process.pid, child.pid] });
  },
  crash: () => process.exit(7),
  end: (status = 'completed', error = null) => tell('turn/completed', { turn: { status, error } }),
};

const RESULTS = {
  'hooks/list': () => ({ data: [{ hooks: [...(plan.hook === null ? [] : hooks), ...(plan.others ?? [])] }] }),
  'config/read': () => ({ config: { mcp_servers: { 'workspace-miner': {}, theirs: {} } } }),
  'command/exec': () => plan.probe ?? { stdout: '{"probes":[]}' },
  'thread/start': ({ permissions }) => ({
    thread: { id: 'thread-1' },
    activePermissionProfile: { id: plan.profile ?? permissions },
  }),
  'thread/resume': (params) => RESULTS['thread/start'](params),
  'turn/start': () => ({ turn: { id: 'turn-1' } }),
};

record({ settings: parse(words.filter((_, index) => words[index - 1] === '-c').join('\n')) });
for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params, ...reply } = JSON.parse(line);
  record({ id, method, params, ...reply });
  if (method && id !== undefined) send({ id, result: RESULTS[method]?.(params) ?? {} });
  if (method === 'turn/interrupt') STEPS.end('interrupted');
  if (method === 'turn/start') for (const [name, ...values] of plan.turn) STEPS[name](...values);
}
