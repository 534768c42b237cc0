// The subjects that git and the forges write when they land a branch, and the author's own title within them.

/** What a forge's subject says. `title` is empty when the message has none of the author's words. */
export interface Landing {
  title: string;
  /** The number of the pull request, or 0. */
  pull: number;
  branch: string;
  /** The branch that it was merged into, where the subject says so. */
  into: string;
  /** Whether the body is the author's too. Otherwise it sums up other commits. */
  ownsBody: boolean;
}

interface Forge {
  /** May have the groups `pull`, `branch`, `into` and `title`. */
  subject: RegExp;
  /** Must be found too, and may have the same groups. */
  body?: RegExp;
  titleOpensBody?: true;
  ownsBody?: true;
}

/** The first that matches counts. */
const FORGES: Forge[] = [
  // Azure DevOps
  { subject: /^Merged PR (?<pull>\d{1,9}):? ?(?<title>.*)/, ownsBody: true },
  // GitHub, and Azure DevOps without the number sign
  {
    subject: /^Merge pull request #?(?<pull>\d{1,9})(?: in \S+)?(?: from (?<branch>\S+))?(?: (?:in)?to (?<into>\S+))?/,
    titleOpensBody: true,
  },
  // Gitea and Forgejo
  { subject: /^Merge pull request '(?<title>.*)' \(#(?<pull>\d{1,9})\) from (?<branch>\S+) into (?<into>\S+)/ },
  // Bitbucket Cloud, then Bitbucket Server
  { subject: /^Merged in (?<branch>\S+)(?: \(pull request #(?<pull>\d{1,9})\))?$/, titleOpensBody: true },
  {
    subject: /^Pull request #(?<pull>\d{1,9}): (?<title>.*)/,
    body: /^Merge in \S+ from (?<branch>\S+) to (?<into>\S+)/m,
  },
  { subject: /^Pull request #(?<pull>\d{1,9}):? ?(?<title>.*)/ },
  // bors
  { subject: /^(?:Auto|Rollup) merge of #(?<pull>\d{1,9})/, titleOpensBody: true },
  // GitLab
  {
    subject: /^Merge branch '(?<branch>[^']+)' into '?(?<into>[^']+)/,
    body: /^See merge request \S{0,200}!(?<pull>\d{1,9})/m,
    titleOpensBody: true,
  },
  // git
  { subject: /^Merge (?:remote-tracking )?branch '(?<branch>[^']+)'(?: of \S+)?(?: into '?(?<into>[^']+))?/ },
  { subject: /^Merged? (?:pull request|branch|remote|tag|in |commit from fork)/ },
];

const ANY_FORGE = /^(?:Merge|Pull request #|Auto merge|Rollup merge)/;

export function landingOf(subject: string, body: string): Landing | undefined {
  if (!ANY_FORGE.test(subject)) return undefined;
  for (const forge of FORGES) {
    const inSubject = forge.subject.exec(subject);
    const inBody = inSubject && forge.body?.exec(body);
    if (!inSubject || inBody === null) continue;
    const part = (name: string): string | undefined => inBody?.groups?.[name] ?? inSubject.groups?.[name];
    const opening = forge.titleOpensBody && /\S.{0,299}/.exec(body)?.[0];
    return {
      title: part('title') ?? (opening || ''),
      pull: Number(part('pull') ?? 0),
      branch: part('branch') ?? '',
      into: part('into') ?? '',
      ownsBody: forge.ownsBody === true,
    };
  }
  return undefined;
}
