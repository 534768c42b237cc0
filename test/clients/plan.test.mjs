import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runClaude } from './claude.mjs';
import { runCodex } from './codex.mjs';
import { runCopilot } from './copilot.mjs';
import { runGemini } from './gemini.mjs';
import { Lab, MINER } from './lab.mjs';
import { runOpencode } from './opencode.mjs';

const BRIEFED =
  /where this task probably lands.*src\/routes\/checkout\.ts.*Reverted by \w+: .*Rounding left paid orders/s;

const RUNS = { codex: runCodex, claude: runClaude, gemini: runGemini, copilot: runCopilot, opencode: runOpencode };

for (const [client, run] of Object.entries(RUNS)) {
  test(`${client} gives its model the brief with a task, and none with talk`, async (t) => {
    const lab = new Lab(client);
    lab.sh(`${MINER} plan --prepare`);
    const task = await run(t, lab, [], { prompt: 'Send the checkout amount in whole units' });
    assert.match(task.heard[0], BRIEFED);
    const talk = await run(t, lab, [], { prompt: 'run the tests' });
    assert.match(talk.heard[0], /checks edits against/);
    assert.doesNotMatch(talk.heard[0], /where this task probably lands/);
  });
}
