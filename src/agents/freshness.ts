import type { Gate } from '../check/open.js';
import { Git } from '../git/git.js';
import { counted, plainText } from '../model/text.js';
import { isMined } from '../workspace/format.js';

const DAY = 86_400_000;

interface Freshness {
  /** Commits of HEAD that the artifact lacks; undefined when that cannot be told. */
  behind: number | undefined;
  text: string;
}

function ageOf(generatedAt: string): string {
  const days = Math.floor((Date.now() - Date.parse(generatedAt)) / DAY);
  return days >= 1 ? `${counted(days, 'day')} ago` : 'within the last day';
}

export async function freshnessOf({ tree, workspace }: Gate): Promise<Freshness> {
  const age = ageOf(workspace.generated.generatedAt);
  if (!isMined(workspace)) {
    const producer = JSON.stringify(plainText(workspace.generated.by.name, 80));
    return { behind: undefined, text: `Written ${age} by another producer, ${producer}, from an unknown commit.` };
  }
  const { commit } = workspace.generated.history;
  if (commit === null) return { behind: undefined, text: `Mined ${age}, before the first commit.` };
  const behind = await new Git(tree.root).commitsBehind(commit);
  const mined = `Mined ${age} at ${commit.slice(0, 12)}`;
  if (behind === undefined) return { behind, text: `${mined}, a commit that this clone lacks.` };
  return { behind, text: behind === 0 ? `${mined}; up to date.` : `${mined}; ${counted(behind, 'commit')} behind.` };
}
