// What an adapter says about its client: the files that set it up, how its events become ours, and our reply its own.
import type { ChangedFile } from '../../change/change-set.js';
import type { HookEvent, Moment, Payload } from '../hooks/event.js';

export interface Hook {
  /** The client's name for it. */
  event: string;
  /** The tools that it is run for, the usual one first. */
  tools?: string[];
}

/** A reply, put into words. There is no way to approve: that would skip the person's own permission prompt. */
export interface Words {
  /** Why the edit is denied, or the stop is blocked. */
  refusal?: string;
  /** For the agent. */
  context?: string;
  /** For the person. */
  notice?: string;
}

/** How to start the MCP server. */
export interface ServerCommand {
  command: string;
  args: string[];
}

export interface Setup {
  name: string;
  title: string;
  hooksFile: string;
  /** A file that is not committed, and repeats the hooks for sessions that `hooksFile` does not reach. */
  personalHooksFile?: string;
  /** A script that finds the tool, where the hook's command has to be short. */
  launcherFile?: string;
  /** The variable that names the folder where the client was started, if it runs hooks elsewhere. */
  projectVariable?: string;
  hooks: Hook[];
  /** A handler's fields besides its command. Each client lets the edit through after 30 seconds. */
  handler?: Payload;
  /** Set where an event lists its handlers directly, and not in groups: the version that the file must state. */
  listVersion?: number;
  /** Where the client has no hooks of commands: the text of a plugin that runs this one. */
  plugin?(command: string): string;
  /** Whether it may take an output that it does not know for a denial. */
  isStrict?: boolean;
  /** Whether it finds the hooks when it is started in a subfolder. */
  startsAnywhere: boolean;
  /** Whether a file of its configuration switches the hooks off. */
  switchesOff?(document: Payload): boolean;
  serverFile: string;
  /** The key of the servers in that file. */
  serverSection: string;
  /** What that file holds before it holds a server, if anything. */
  serverPreamble?: Payload;
  /** The server's entry, where it is not a command and its arguments as they are. */
  serverEntry?(server: ServerCommand): Payload;
  howToTrust: string;
}

export interface Dialect {
  /** What each of its events is to us. The rest are not answered. */
  moments: Record<string, Moment>;
  shellTools: string[];
  /** Whether an edit may be denied. That is fair only where one call can change a file together with its partners. */
  deniesEdits: boolean;
  /** Whether a payload bears this client's marks. Without any, it is taken for that of the client whose hook ran. */
  recognises?(payload: Payload): boolean;
  eventOf(payload: Payload): HookEvent;
  /** The files, by absolute path, that a tool call is about to change or has changed. */
  editsOf(event: HookEvent): ChangedFile[];
  /** What the client reads; undefined when there is nothing to say. */
  outputOf(event: Pick<HookEvent, 'name' | 'moment'>, words: Words): Payload | undefined;
  /** The part of a payload that tells of an edit to a file, for `doctor`. */
  exampleEdit(file: string): Payload;
}

export type Client = Setup & Dialect;
