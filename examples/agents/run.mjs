// Plays a coding agent against the hooks that `install` writes into the shop: node examples/agents/run.mjs
import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));
const BUILD_SHOP = fileURLToPath(new URL('../shop/build.mjs', import.meta.url));
const HOOKS_FILES = { codex: '.codex/hooks.json', claude: '.claude/settings.json' };
const CHECKOUT = 'src/routes/checkout.ts';
const WEBHOOK = 'src/webhooks/payment.ts';

const shop = mkdtempSync(join(tmpdir(), 'shop-'));

function run(program, args, input) {
  const env = { ...process.env, CLAUDE_PROJECT_DIR: shop };
  return execFileSync(program, args, { cwd: shop, env, input, encoding: 'utf8', stdio: 'pipe' });
}

function openShop() {
  run(process.execPath, [BUILD_SHOP, shop]);
  // Stands in for `npm install --save-dev workspace-miner`.
  mkdirSync(join(shop, 'node_modules/.bin'), { recursive: true });
  symlinkSync(CLI, join(shop, 'node_modules/.bin/workspace-miner'));
  for (const args of [['generate'], ['install', 'codex'], ['install', 'claude']]) run(process.execPath, [CLI, ...args]);
}

/** Sends an event to the installed command, as the client would, and prints the answer. */
function step(title, client, name, fields = {}) {
  const { command } = JSON.parse(readFileSync(join(shop, HOOKS_FILES[client]), 'utf8')).hooks[name][0].hooks[0];
  const event = { hook_event_name: name, session_id: client, cwd: shop, ...fields };
  const {
    reason,
    systemMessage,
    hookSpecificOutput = {},
  } = JSON.parse(run('sh', ['-c', command], JSON.stringify(event)) || '{}');
  const refusal = reason ?? hookSpecificOutput.permissionDecisionReason;
  console.log(`\n${title}: ${refusal ? 'REFUSED' : 'goes ahead'}`);
  const said = [refusal, hookSpecificOutput.additionalContext, systemMessage].filter(Boolean).join('\n');
  if (said) console.log(said.replace(/^/gm, '    '));
}

function patchOf(...files) {
  const hunks = files.map((file) => `*** Update File: ${file}\n@@\n+export const orderKey = 2;\n`);
  return { tool_name: 'apply_patch', tool_input: { command: `*** Begin Patch\n${hunks.join('')}*** End Patch\n` } };
}

function claudeEdits(title, file) {
  const file_path = join(shop, file);
  const originalFile = readFileSync(file_path, 'utf8');
  appendFileSync(file_path, 'export const orderKey = 2;\n');
  step(title, 'claude', 'PostToolUse', {
    tool_name: 'Edit',
    tool_input: { file_path },
    tool_response: { originalFile },
  });
}

try {
  openShop();

  step('Codex starts', 'codex', 'SessionStart', { source: 'startup' });
  step('Codex patches checkout alone', 'codex', 'PreToolUse', patchOf(CHECKOUT));
  step('Codex patches checkout and the webhook', 'codex', 'PreToolUse', patchOf(CHECKOUT, WEBHOOK));

  step('Claude Code starts', 'claude', 'SessionStart', { source: 'startup' });
  claudeEdits('Claude Code edits checkout', CHECKOUT);
  step('Claude Code stops', 'claude', 'Stop');
  claudeEdits('Claude Code edits the webhook', WEBHOOK);
  step('Claude Code stops again', 'claude', 'Stop');
} finally {
  rmSync(shop, { recursive: true, force: true });
}
