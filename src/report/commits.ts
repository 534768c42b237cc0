// The commits that the page lists, each once.
import { quotable } from '../generate/quotable.js';
import type { Engine } from '../git/engine.js';
import { readMessages } from '../history/read-commits.js';
import { detached } from '../model/text.js';
import { dayOf } from '../signals/dates.js';
import { SHORT_ID } from '../signals/events.js';
import { splitMessage } from '../signals/messages/subject.js';
import type { ReportCommit } from './report-model.js';

/** GitHub puts a request's title in the body of its merge. */
function titleOf(message: string): string {
  const { subject, body } = splitMessage(message);
  const pull = /^Merge pull request (#\d+)/.exec(subject)?.[1];
  const title = pull && splitMessage(body).subject;
  return detached(quotable(title && !/^[\w-]+-by:/i.test(title) ? `${title} (${pull})` : subject));
}

export class CommitList {
  readonly #places = new Map<string, { place: number; time: number }>();

  /** The place that a commit will have in the list. */
  add(commit: string, time: number): number {
    const entry = this.#places.get(commit) ?? { place: this.#places.size, time };
    this.#places.set(commit, entry);
    return entry.place;
  }

  async read(engine: Engine): Promise<ReportCommit[]> {
    const subjects = await readMessages(engine, [...this.#places.keys()], titleOf);
    return [...this.#places].map(([commit, { place, time }]) => ({
      id: commit.slice(0, SHORT_ID),
      date: dayOf(time),
      subject: subjects[place],
    }));
  }
}
