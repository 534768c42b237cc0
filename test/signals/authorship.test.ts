import { expect, test } from 'vitest';
import { botFinder } from '../../src/signals/authorship.js';
import { mineStories } from './stories.js';

const github = (login) => `${login} <1+${login}@users.noreply.github.com>`;
const by = (author) => ({ message: 'Change it', author });
const signed = (line) => ({ message: `Change it\n\n${line}\n` });

const KINDS = {
  ai: [
    by('Claude <noreply@anthropic.com>'),
    by('Codex <codex@openai.com>'),
    by('Cursor Agent <cursoragent@cursor.com>'),
    by('Test Author (aider) <author@example.com>'),
    by('openhands <openhands@all-hands.dev>'),
    ...['Copilot', 'copilot-swe-agent[bot]', 'devin-ai-integration[bot]', 'google-labs-jules[bot]'].map(github).map(by),
    ...['gemini-code-assist[bot]', 'claude[bot]', 'opencode-agent[bot]'].map(github).map(by),
    { message: 'Change it', committer: 'Claude <noreply@anthropic.com>' },
    signed('Co-Authored-By: Claude Opus 4.5 <noreply@anthropic.com>'),
    signed(`Co-authored-by: ${github('Copilot')}`),
    signed('Co-authored-by: opencode <noreply@opencode.ai>\r'),
    signed('Generated-by: Gemini CLI'),
    signed('Assisted-by: Claude:claude-sonnet-4-5'),
    signed('Assisted-by: Codex'),
    signed('Assisted-by: cursor-agent'),
    signed('Generated-by: OpenAI Codex (gpt-5)'),
    signed('Generated-by: Google Gemini'),
    signed('🤖 Generated with [Claude Code](https://example.com)'),
    signed('Made-with: Cursor'),
    signed('Replit-Commit-Author: Agent'),
    signed('Replit-Commit-Author: Assistant'),
    signed('Assisted-by: ClaudeCode:some-model-5'),
    signed('Assisted-by: QwenCode'),
    signed('Co-authored-by: Qwen-Coder <qwen-coder@alibabacloud.com>'),
    signed('Co-authored-by: Cursor AI <ai@cursor.sh>'),
    signed(`Co-authored-by: ${github('factory-droid[bot]')}`),
    signed('Co-authored-by: Junie <junie@jetbrains.com>'),
    by('Codex Agent <codex-agent@example.com>'),
    by('Replit Agent <someone@example.com>'),
    { ...signed('Co-authored-by: Claude <noreply@anthropic.com>'), author: github('merge-queue[bot]') },
    by('Nightly Agent <nightly@example.com>'),
  ],
  human: [
    by('Claude Tester <claude@example.com>'),
    by('Devin <devin@example.com>'),
    by('Jules <jules@example.com>'),
    by('Test Employee <employee@anthropic.com>'),
    by('Dev Two <robot@example.com>'),
    by('Dev Three <mr.bot@example.com>'),
    signed('Co-authored-by: gemini-cli-robot <gemini-cli-robot@example.com>'),
    signed('Replit-Commit-Author: User'),
    by('Test Talbot <talbot@example.com>'),
    { message: 'Change it', committer: github('merge-queue[bot]') },
    signed('Co-authored-by: Claude <claude@example.com>'),
    signed('Assisted-by: Jules Tester'),
    signed('Assisted-by: Claude-Test Reviewer'),
    signed('Generated with scripts/release.sh'),
    signed('> Co-authored-by: Claude <noreply@anthropic.com>'),
    { message: 'Add a Claude client, and move the cursor' },
    by('Shared Bot <shared@example.com>'),
  ],
  bot: [
    ...['dependabot[bot]', 'renovate[bot]', 'github-actions[bot]'].map(github).map(by),
    by('Renovate Bot <bot@renovateapp.com>'),
    by('semantic-release-bot <release@example.com>'),
    { ...signed('Co-authored-by: Claude <noreply@anthropic.com>'), author: github('renovate[bot]') },
    by('gemini-cli-robot <gemini-cli-robot@example.com>'),
    by(github('claude-release[bot]')),
    { message: 'chore(release): bump version to 1.2.0', author: 'codex-bot <codex-bot@example.com>' },
    by('shopsync <bot@example.com>'),
    by('Deploy Account <deploy@BUILD.example.com>'),
    by('Old Name <old@example.com>'),
  ],
};

const MAILMAP = `\ufeff# Canonical names\r
Claude <noreply@anthropic.com> <NIGHTLY@example.com>\r
Test Maintainer <maintainer@example.com> Shared Bot <shared@example.com>\r
Release Bot <old@example.com>\r
`;

const rows = Object.entries(KINDS).flatMap(([kind, steps]) => steps.map((step) => [step, kind, [step]]));

const files = { '.mailmap': MAILMAP, '.agents/workspace-miner.json': { bots: ['*@build.example.com'] } };
const entry = await mineStories(
  rows.map(([, , story]) => story),
  { files },
);

test.each(rows)('%j is %s', (_, kind, story) => {
  // A person made the commit that opens each story.
  expect(entry(story)).toMatchObject({
    changeCount: 2,
    aiModificationCount: kind === 'ai' ? 1 : 0,
    humanModificationCount: kind === 'human' ? 2 : 1,
  });
});

test('one commit alone is judged as the miner judges it', () => {
  const isBot = botFinder({ bots: ['*@build.example.com'] });
  const queue = { name: 'queue[bot]', email: 'queue@example.com' };
  expect(isBot(queue, 'Change it')).toBe(true);
  expect(isBot(queue, 'Change it\n\nCo-authored-by: Dev <dev@example.com>')).toBe(false);
  expect(isBot(queue, 'Bump a from 1.0 to 1.1\n\nCo-authored-by: Dev <dev@example.com>')).toBe(true);
  expect(isBot({ name: 'Dev', email: 'dev@build.example.com' }, 'Change it')).toBe(true);
  expect(isBot({ name: 'Dev', email: 'dev@example.com' }, 'Change it')).toBe(false);
});
