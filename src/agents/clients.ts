export const CLIENT_NAMES = ['codex', 'claude', 'gemini'] as const;
export type ClientName = (typeof CLIENT_NAMES)[number];

/** When a hook runs, whatever a client calls it. */
export type Moment = 'start' | 'prompt' | 'before-tool' | 'after-edit' | 'subagent-stop' | 'stop';

export const MOMENTS = {
  SessionStart: 'start',
  UserPromptSubmit: 'prompt',
  BeforeAgent: 'prompt',
  PreToolUse: 'before-tool',
  BeforeTool: 'before-tool',
  PostToolUse: 'after-edit',
  AfterTool: 'after-edit',
  SubagentStop: 'subagent-stop',
  Stop: 'stop',
  AfterAgent: 'stop',
} as const satisfies Record<string, Moment>;

export interface Hook {
  event: keyof typeof MOMENTS;
  /** The tools that it is run for, the usual one first. */
  tools?: string[];
}

export interface Client {
  name: ClientName;
  title: string;
  hooksFile: string;
  /** A file that is not committed, and repeats the hooks for sessions that `hooksFile` does not reach. */
  personalHooksFile?: string;
  /** A script that finds the tool, where the hook's command has to be short. */
  launcherFile?: string;
  serverFile: string;
  hooks: Hook[];
  /** A handler's fields besides its command. Each client lets the edit through after 30 seconds. */
  handler: Record<string, unknown>;
  shellTool: string;
  editTools: string[];
  /** Whether one call can change a file together with its partners. Only then is it fair to deny a call. */
  editsManyFiles: boolean;
  howToTrust: string;
}

const CLAUDE_EDITS = ['Edit', 'Write', 'MultiEdit', 'NotebookEdit'];
const GEMINI_EDITS = ['replace', 'write_file'];

export const CLIENTS: Record<ClientName, Client> = {
  codex: {
    name: 'codex',
    title: 'Codex',
    hooksFile: '.codex/hooks.json',
    serverFile: '.codex/config.toml',
    hooks: [
      { event: 'SessionStart' },
      { event: 'UserPromptSubmit' },
      { event: 'PreToolUse', tools: ['apply_patch', 'Bash'] },
      { event: 'Stop' },
    ],
    handler: { timeout: 30 },
    shellTool: 'Bash',
    editTools: ['apply_patch', 'Bash'],
    editsManyFiles: true,
    howToTrust: 'Start Codex here, trust the project, approve the four hooks in /hooks, and start a new session.',
  },
  claude: {
    name: 'claude',
    title: 'Claude Code',
    hooksFile: '.claude/settings.json',
    personalHooksFile: '.claude/settings.local.json',
    launcherFile: '.claude/workspace-miner.sh',
    serverFile: '.mcp.json',
    hooks: [
      { event: 'SessionStart' },
      { event: 'UserPromptSubmit' },
      { event: 'PreToolUse', tools: ['Bash'] },
      { event: 'PostToolUse', tools: CLAUDE_EDITS },
      { event: 'SubagentStop' },
      { event: 'Stop' },
    ],
    handler: { timeout: 30, statusMessage: 'workspace-miner' },
    shellTool: 'Bash',
    editTools: CLAUDE_EDITS,
    editsManyFiles: false,
    howToTrust: 'Start Claude Code here, trust the folder and the server, and look for them in /hooks and /mcp.',
  },
  gemini: {
    name: 'gemini',
    title: 'Gemini CLI',
    hooksFile: '.gemini/settings.json',
    serverFile: '.gemini/settings.json',
    hooks: [
      { event: 'SessionStart' },
      { event: 'BeforeAgent' },
      { event: 'BeforeTool', tools: ['run_shell_command'] },
      { event: 'AfterTool', tools: GEMINI_EDITS },
      { event: 'AfterAgent' },
    ],
    handler: { timeout: 30_000, name: 'workspace-miner' },
    shellTool: 'run_shell_command',
    editTools: GEMINI_EDITS,
    editsManyFiles: false,
    howToTrust: "Start Gemini CLI in the repository's root, trust the folder, and look for them in /hooks and /mcp.",
  },
};

/** The hooks that check the work. The one on the prompt only helps, and an earlier release did not install it. */
export function checkingHooks({ hooks }: Client): Hook[] {
  return hooks.filter(({ event }) => MOMENTS[event] !== 'prompt');
}

/** Every file of the project that can switch a client's hooks off. */
export function configurationFiles({ hooksFile, personalHooksFile, serverFile }: Client): string[] {
  return [...new Set([hooksFile, personalHooksFile ?? hooksFile, serverFile])];
}
