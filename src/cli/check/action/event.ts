// What the event that started the job asks to have checked.
import { readFileSync } from 'node:fs';
import { Git } from '../../../git/git.js';
import { locateWorkTree } from '../../../git/locate.js';
import { MinerError } from '../../../model/errors.js';

interface Payload {
  pull_request?: { number: number; base: { ref: string }; head: { sha: string; repo: { full_name: string } | null } };
  merge_group?: { base_sha: string; head_sha: string; head_ref?: string };
}

/** Empty for an event that proposes no change, such as a push. */
export interface Proposal {
  base?: string;
  head?: string;
  /** The pull request to comment on. */
  request?: { number: number; isFork: boolean };
  /** In a merge queue, the number of the pull request whose turn it is. */
  queued?: number;
}

export function proposalOfEvent(): Proposal {
  const { GITHUB_EVENT_PATH: file, GITHUB_REPOSITORY: repository } = process.env;
  const { pull_request: request, merge_group: group }: Payload = file ? JSON.parse(readFileSync(file, 'utf8')) : {};
  if (request) {
    const { number, base, head } = request;
    const isFork = head.repo?.full_name !== repository;
    return { base: `origin/${base.ref}`, head: head.sha, request: { number, isFork } };
  }
  if (!group) return {};
  // The queue's base already holds the requests ahead of this one. Only its branch's name gives the number.
  const number = /\/pr-(\d+)-[0-9a-f]+$/.exec(group.head_ref ?? '')?.[1];
  return { base: group.base_sha, head: group.head_sha, queued: number === undefined ? undefined : Number(number) };
}

/** On `pull_request_target` the default checkout is the base, which has no change to find fault with. */
export async function requireCheckedOut(head: string): Promise<void> {
  const git = new Git(locateWorkTree('.').root);
  if ((await git.resolve(head)) && (await git.mergeBase(head, 'HEAD')) === head) return;
  throw new MinerError(
    'BAD_ARGUMENT',
    `The checkout does not hold ${head.slice(0, 12)}, the commit to be checked.`,
    "Give actions/checkout the request's `head.sha` as its `ref`, and `fetch-depth: 0`.",
  );
}
