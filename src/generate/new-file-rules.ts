import { oidOf } from '../history/table.js';
import { isStoredPath } from '../model/path.js';
import { SHORT_ID } from '../signals/events.js';
import { habitsOf } from '../signals/new-file-rules.js';
import type { Signals } from '../signals/signals.js';
import type { StoredRule } from '../workspace/mined-model.js';

export function newFileRules({ history, activity, isMined, context }: Signals): StoredRule[] {
  return habitsOf(history, activity.used)
    .currentRules()
    .filter(({ glob, partner }) => isMined[partner] && isStoredPath(history.lastPath[partner]) && context.isMined(glob))
    .map((rule) => ({
      ...rule,
      partner: history.lastPath[rule.partner],
      commits: rule.commits.map((commit) => oidOf(history, commit).slice(0, SHORT_ID)),
    }));
}
