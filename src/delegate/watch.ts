// Follows one turn through Codex's messages, and says when it has to end.
import type { Message } from '../agents/clients/codex/app-server.js';
import type { ListedHook } from '../agents/clients/codex/trust.js';
import { PACKAGE_NAME } from '../files/package.js';
import { plainText } from '../model/text.js';
import type { Outcome, Question } from './run.js';

const MAX_NOTICES = 20;
/** The items that are not the model's doing. */
const GIVEN = new Set(['userMessage', 'hookPrompt', 'contextCompaction']);

interface Item {
  type: string;
  text?: string;
  command?: string;
  changes?: { path: string }[];
  questions?: { title: string; options: string[] | null }[] | null;
}

interface HookRun extends Pick<ListedHook, 'eventName' | 'sourcePath' | 'displayOrder'> {
  status: string;
  entries: { kind: string; text: string }[];
}

/** The fields that we read, of whichever message has them. */
interface Params {
  threadId?: string;
  item: Item;
  run: HookRun;
  turn: { status: string; error: { message: string } | null };
  questions: { question: string; options: { label: string }[] | null }[];
}

export type Ending = Pick<Outcome, 'state' | 'cause'>;

export class TurnWatch {
  /** Settles when the turn is over, or ought to be. */
  readonly ending: Promise<Ending>;
  /** Settles when Codex says that it is over. */
  readonly completed: Promise<void>;
  readonly #thread: string;
  readonly #hooks: readonly ListedHook[];
  readonly #onActivity: (line: string) => void;
  readonly #ran = new Set<string>();
  readonly #questions: Question[] = [];
  readonly #notices = new Set<string>();
  #message: string | undefined;
  #end!: (ending: Ending) => void;
  #complete!: () => void;

  constructor(thread: string, hooks: readonly ListedHook[], onActivity: (line: string) => void) {
    this.#thread = thread;
    this.#hooks = hooks;
    this.#onActivity = onActivity;
    this.ending = new Promise((resolve) => {
      this.#end = resolve;
    });
    this.completed = new Promise((resolve) => {
      this.#complete = resolve;
    });
  }

  outcome(ending: Ending): Outcome {
    return {
      ...ending,
      message: this.#message,
      questions: this.#questions,
      notices: [...this.#notices].slice(-MAX_NOTICES),
    };
  }

  see({ method, params }: Message): void {
    const { threadId, item, run, turn, questions } = (params ?? {}) as Params;
    if (method === 'hook/completed') this.#hookRan(run);
    if (method === 'item/tool/requestUserInput') {
      for (const { question: text, options } of questions) {
        this.#questions.push({ text, options: (options ?? []).map(({ label }) => label) });
      }
      this.#end({ state: 'asking' });
    }
    // Subagents have threads of their own.
    if (threadId !== this.#thread) return;
    if (method === 'item/started') this.#itemStarted(item);
    if (method === 'item/completed' && item.type === 'agentMessage') this.#said(item);
    if (method === 'turn/completed') this.#turnCompleted(turn);
  }

  #unguarded(problem: string): void {
    this.#end({
      state: 'failed',
      cause: `The turn was running without its hooks: ${problem}. Run \`${PACKAGE_NAME} doctor\`.`,
    });
  }

  #isOverdue(event: string): boolean {
    // A person's own matcher may keep the hook for a session's start from a resumed one.
    const isExpected = ({ eventName, matcher }: ListedHook): boolean =>
      eventName === event && !(event === 'sessionStart' && matcher);
    return !this.#ran.has(event) && this.#hooks.some(isExpected);
  }

  #hookRan({ eventName, sourcePath, displayOrder, status, entries }: HookRun): void {
    const isOurs = this.#hooks.some((hook) => hook.sourcePath === sourcePath && hook.displayOrder === displayOrder);
    for (const { kind, text } of entries) {
      if (kind !== 'context') this.#notices.add(kind === 'feedback' ? text.split('\n')[0] : text);
    }
    if (!isOurs) return;
    this.#ran.add(eventName);
    const isBriefed = entries.some(({ text }) => text.startsWith(`${PACKAGE_NAME} checks edits`));
    if (status === 'failed' || (eventName === 'sessionStart' && !isBriefed))
      this.#unguarded(`the ${eventName} hook failed`);
  }

  #itemStarted({ type, command, changes = [] }: Item): void {
    if (!GIVEN.has(type) && this.#isOverdue('sessionStart')) this.#unguarded('none ran at its start');
    if (type === 'fileChange' && this.#isOverdue('preToolUse')) this.#unguarded('none ran before an edit');
    // No answer comes while the turn lasts.
    if (type === 'sleep' && this.#questions.length > 0) this.#end({ state: 'asking' });
    if (command) this.#onActivity(`Runs ${plainText(command, 200)}`);
    for (const { path } of changes) this.#onActivity(`Edits ${path}`);
  }

  #said({ text, questions }: Item): void {
    if (!questions?.length) this.#message = text;
    for (const { title, options } of questions ?? []) this.#questions.push({ text: title, options: options ?? [] });
  }

  #turnCompleted({ status, error }: Params['turn']): void {
    this.#complete();
    if (status === 'interrupted') this.#end({ state: 'interrupted' });
    else if (status !== 'completed') this.#end({ state: 'failed', cause: `Codex failed: ${error?.message ?? status}` });
    else if (this.#isOverdue('stop')) this.#unguarded('none ran at its end');
    else this.#end({ state: this.#questions.length > 0 ? 'asking' : 'done' });
  }
}
