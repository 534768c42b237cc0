// What each landed change says of itself. A merge also says what the commits of its branch do.
import { parseCommit } from '../git/commit-object.js';
import type { Repository } from '../git/repository.js';
import type { Cache } from '../history/cache.js';
import { detached } from '../model/text.js';
import type { Settings } from '../settings/settings.js';
import { landingOf } from '../signals/messages/forges.js';
import { type MessageReader, messageReader } from '../signals/messages/message.js';
import type { RevertWording } from '../signals/messages/revert-wording.js';
import { splitMessage, subjectKeyOf, withoutOwnPull } from '../signals/messages/subject.js';
import { type StoredChange, WINDOW } from './landed-changes.js';
import { termIdsIn } from './terms.js';

const MAX_STORED = 3 * WINDOW;
/** A team's own patterns get their time limit for each so many changes. */
const BATCH = 100;
const MAX_BODY = 1000;
const MAX_BODY_TERMS = 80;
/** Of a longer branch, only the newest commits are read. */
const MAX_BRANCH = 30;
const MAX_REASON = 240;
const ID_DIGITS = 12;
const TRAILER = /^[\w-]+-(?:by|to|id|url):.*|\bhttps?:\/\/\S+/gim;
const REVERT_FORMULA =
  /^(?:This reverts (?:commit|merge request|pull request) \S+(?:, reversing\s+changes made to \S+)?|Reverts [\w./-]+#\d+\S*)/gim;

/** One commit's claim to undo others. */
export interface StatedRevert extends RevertWording {
  commit: string;
  subject: string;
  /** The start of its body, without the sentence that git writes. Empty when it gives no reason. */
  reason: string;
}

export interface LandedMessage {
  /** For a merge, the title of its pull request, or else the first subject of its branch. */
  subject: string;
  subjectKey: number;
  pull: number;
  /** The terms of the subject, then the further ones of the body and the branch. */
  terms: number[];
  subjectTerms: number;
  /** The starts of the ids of its branch's commits, each after a space. */
  branch: string;
  reverts?: StatedRevert[];
}

interface Said extends Pick<LandedMessage, 'subject' | 'pull'> {
  body: string;
  revert?: StatedRevert;
}

function saidIn(commit: string, message: string, read: MessageReader): Said {
  const whole = splitMessage(message.replaceAll('\r', ''));
  const landing = landingOf(whole.subject, whole.body);
  // What `git merge --log` puts first is the name of the branch, and no title.
  const subject = detached(landing?.title.replace(/^\* \S+:(?: \(.*)?$/, '') ?? whole.subject);
  const rest = landing ? whole.body.replace(subject, '') : whole.body;
  const body = detached(rest.slice(0, MAX_BODY).replace(TRAILER, ''));
  const { pull, note } = read(message);
  if (!note?.revert || note.revert.form === 'restore') return { subject, pull, body };
  const reason = body.replace(REVERT_FORMULA, '').replace(/\s+/g, ' ').trim();
  const short = reason.length > MAX_REASON ? `${reason.slice(0, MAX_REASON).replace(/ \S*$/, '')}…` : reason;
  return { subject, pull, body, revert: { ...note.revert, commit, subject, reason: short } };
}

/** `branch` is oldest first. */
function messageOf(own: Said, branch: readonly Said[], ids: readonly string[]): LandedMessage {
  const subject = own.subject || (branch.find((one) => one.subject)?.subject ?? '');
  const first = termIdsIn(withoutOwnPull(subject));
  const rest = [...branch.map((one) => one.subject), own.body, ...branch.map((one) => one.body)].join('\n');
  const reverts = [...branch, own].flatMap(({ revert }) => revert ?? []);
  return {
    subject,
    subjectKey: subjectKeyOf(subject),
    pull: own.pull,
    terms: [...new Set([...first, ...termIdsIn(rest.slice(0, 2 * MAX_BODY))])].slice(0, first.length + MAX_BODY_TERMS),
    subjectTerms: first.length,
    branch: ids.map((id) => ` ${id.slice(0, ID_DIGITS)}`).join(''),
    ...(reverts.length > 0 && { reverts }),
  };
}

/** Whether a commit, by an id that may be abbreviated, came in with a merge. */
export function isOnBranch({ branch }: LandedMessage, id: string): boolean {
  return branch.includes(` ${id.slice(0, ID_DIGITS)}`);
}

export class LandedMessages {
  #hasNews = false;

  static async open(repository: Repository, settings: Settings, cache: Cache | undefined): Promise<LandedMessages> {
    const stored = await cache?.load<Map<string, LandedMessage>>('messages', settings.revertPatterns);
    return new LandedMessages(repository, settings, stored?.value ?? new Map());
  }

  private constructor(
    private readonly repository: Repository,
    private readonly settings: Settings,
    private readonly messages: Map<string, LandedMessage>,
  ) {}

  /** Whether nothing has been read yet, in this run or an earlier one. */
  get isCold(): boolean {
    return this.messages.size === 0;
  }

  /** One for each change of a window, which is newest first. */
  async of(window: readonly StoredChange[]): Promise<LandedMessage[]> {
    const isUnread = ({ commit }: StoredChange): boolean => !this.messages.has(commit);
    const first = window.findIndex(isUnread);
    if (first >= 0) await this.#read(window.slice(first, window.findLastIndex(isUnread) + 1).reverse());
    return window.map(({ commit }) => this.messages.get(commit) as LandedMessage);
  }

  async save(cache: Cache | undefined): Promise<void> {
    if (!this.#hasNews) return;
    const value = new Map([...this.messages].slice(-MAX_STORED));
    await cache?.save('messages', this.settings.revertPatterns, { value, missingBlobs: [] });
  }

  /** For each of a run of changes, oldest first, the commits that it brought in besides itself. */
  async #branchesOf(run: readonly StoredChange[]): Promise<string[][]> {
    const parentsOf = new Map<string, string[]>();
    if (run.some(({ parents }) => parents.length > 1)) {
      for await (const links of this.repository.engine.ancestry(run[run.length - 1].commit, run[0].parents.slice(0, 1)))
        for (const { oid, parents } of links) parentsOf.set(oid, parents);
    }
    return run.map(({ commit, parents }) => {
      parentsOf.delete(commit);
      const [branch, waiting] = [[] as string[], parents.slice(1)];
      for (const oid of waiting) {
        const further = parentsOf.get(oid);
        if (!further) continue;
        parentsOf.delete(oid);
        waiting.push(...further);
        if (further.length === 1) branch.push(oid);
      }
      return branch.slice(0, MAX_BRANCH).reverse();
    });
  }

  async #read(run: readonly StoredChange[]): Promise<void> {
    const branches = await this.#branchesOf(run);
    const oids = [...run.map(({ commit }) => commit), ...branches.flat()];
    const read = messageReader([], this.settings);
    const messages = new Map<string, string>();
    await this.repository.engine.read(oids, (content, index) => {
      messages.set(oids[index], content ? parseCommit(content).message : '');
    });
    const said = (oid: string): Said => saidIn(oid, messages.get(oid) ?? '', read);
    const guarded = read.guard ?? ((work: () => void) => work());
    for (let start = 0; start < run.length; start += BATCH) {
      guarded(() => {
        for (let at = start; at < Math.min(run.length, start + BATCH); at++)
          this.messages.set(run[at].commit, messageOf(said(run[at].commit), branches[at].map(said), branches[at]));
      });
    }
    this.#hasNews = true;
  }
}
