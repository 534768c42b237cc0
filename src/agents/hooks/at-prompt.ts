// Offers a plan for what the person has just asked. Nobody asked for it, so whatever goes wrong is passed over in silence.
import { createHash } from 'node:crypto';
import { locateWorkTree, type WorkTree } from '../../git/locate.js';
import { planFromCache } from '../../plan/plan.js';
import { isSmallTalk } from '../../plan/small-talk.js';
import { readTask } from '../../plan/task.js';
import { FILES_SHOWN, type Plan } from '../../plan/types.js';
import { BRIEF_HEADING, planBrief } from '../../plan/wording.js';
import { loadSettings } from '../../workspace/checked-out.js';
import type { HookEvent } from './event.js';
import { prepareInBackground } from './prepare.js';
import type { Reply } from './reply.js';
import { Session } from './session.js';
import { STOP_HEADING } from './stop-verdict.js';

/** The person waits no longer than this. */
const PATIENCE_MS = 5000;

/** Where the cache is missing or far behind there is no plan, and the next prompt finds it built. */
async function quickPlan(tree: WorkTree, task: string): Promise<Plan | undefined> {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), PATIENCE_MS);
  const plan = await planFromCache({ repo: tree.root, task, signal: giveUp.signal, onProgress: () => giveUp.abort() })
    .catch((error) => (giveUp.signal.aborted ? undefined : Promise.reject(error)))
    .finally(() => clearTimeout(timer));
  if (!plan) prepareInBackground(tree);
  return plan;
}

/** The same files are the same brief, in whatever order and for whatever reasons, unless a revert is new. */
function topicOf({ files, precedents }: Plan): string {
  const parts = [
    ...files.slice(0, FILES_SHOWN).map(({ path }) => path),
    ...precedents.flatMap(({ revertedBy }) => revertedBy ?? []),
  ];
  return `plan ${createHash('sha256').update(parts.sort().join('\0')).digest('hex').slice(0, 16)}`;
}

async function offer(event: HookEvent): Promise<Reply> {
  const { prompt } = event;
  // A delegated run has its brief in its prompt, and some clients send a blocked stop's reason as one.
  if (
    prompt === undefined ||
    prompt.includes(BRIEF_HEADING) ||
    prompt.startsWith(STOP_HEADING) ||
    isSmallTalk(readTask(prompt))
  )
    return {};
  const tree = locateWorkTree(event.cwd);
  if (!(await loadSettings(tree.root)).planAtPrompt) return {};
  const plan = await quickPlan(tree, prompt);
  const [brief, session] = [plan && planBrief(plan), new Session(tree, event)];
  if (!plan || !brief || session.wasTold(topicOf(plan))) return {};
  session.markTold([topicOf(plan)]);
  // A brief that cannot be remembered would come again with every prompt.
  return new Session(tree, event).wasTold(topicOf(plan)) ? { forAgent: [brief] } : {};
}

export function atPrompt(event: HookEvent): Promise<Reply> {
  return offer(event).catch(() => ({}));
}
