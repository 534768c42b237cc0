import { cacheOf, timeStamp } from '../../generate/options.js';
import { withHistory } from '../../generate/with-history.js';
import { SETTINGS_PATH } from '../../model/path.js';
import { counted, percent } from '../../model/text.js';
import { backtestDrafts, type DraftBacktest, type DraftFigures, type Share } from '../../replay/draft-backtest.js';
import { saveRecord } from '../../replay/record.js';
import { EXIT, type ExitCode, print, printJson } from '../output.js';
import { withProgress } from '../progress.js';
import { type ReadingFlags, readingOptions } from '../reading.js';
import { type Ignored, ignoredHabits, LEAST_JUDGED, lowerInSettings } from './lower.js';
import { findingLine, row } from './table.js';

const DEFAULT_DRAFTS = 300;
const FETCH = {
  GitHub: "git fetch origin '+refs/pull/*/head:refs/pull/*/head'",
  GitLab: "git fetch origin '+refs/merge-requests/*/head:refs/merge-requests/*/head'",
};
const HOW_TO_FETCH = Object.entries(FETCH).map(([forge, command]) => `  ${command}  # ${forge}`);
/** Fewer drafts say little, and a repository that squashes has more in its refs. */
const FEW = 30;

export interface DraftFlags extends ReadingFlags {
  json?: boolean;
  list?: boolean;
  write?: boolean;
  maxDrafts?: number;
}

function shown({ count, of }: Share): string {
  return of === 0 ? '-' : percent(count / of);
}

function figureLines({ gate, codeMaat, byRule }: DraftBacktest): string[] {
  const cells = ({ interrupted, actedOn, caught, top5 }: DraftFigures): string[] =>
    [interrupted, actedOn, caught, top5].map(shown);
  return [
    `The gate on ${counted(gate.interrupted.of, 'first draft')} of merged requests, each judged by the past alone`,
    row('', 'spoke on', 'acted on'),
    ...byRule.map(({ code, spoke, actedOn: { count, of } }) =>
      row(code, String(spoke), of === 0 ? '-' : `${count} of ${of}`),
    ),
    '',
    row('', 'interrupted', 'acted on', 'caught', 'top 5'),
    row('workspace-miner', ...cells(gate)),
    row("code-maat's rule", ...cells(codeMaat)),
    '',
    'acted on: a later commit of the request changed the file that a warning asked for.',
    `caught: of the ${counted(gate.caught.of, 'draft')} that later needed a further file, those with such a warning.`,
    'top 5: of those that later edited an existing file, those that had one among the five related.',
    'Nobody saw these warnings, and much later work is new scope, so the figures understate what is useful.',
    ...(gate.interrupted.of < FEW
      ? ['', 'These are few drafts. Requests that were squashed keep theirs in refs:', ...HOW_TO_FETCH]
      : []),
  ];
}

function listLines({ base, draft, findings }: DraftBacktest['spoken'][number]): string[] {
  const outcome = (actedOn?: boolean): string =>
    actedOn === undefined ? '' : actedOn ? ' (Acted on.)' : ' (Not acted on.)';
  return [`${base}..${draft}`, ...findings.map((one) => findingLine(one) + outcome(one.actedOn)), ''];
}

function adviceLines(ignored: readonly Ignored[], isWritten: boolean): string[] {
  if (ignored.length === 0)
    return isWritten
      ? [
          '',
          `No rule was lowered: no habit had ${LEAST_JUDGED} warnings or more, of which under a quarter were acted on.`,
        ]
      : [];
  const lines = ignored.map(({ code, actedOn: { count, of }, setting }) => {
    const why = `${count} of its ${of} warnings ${count === 1 ? 'was' : 'were'} acted on`;
    if (setting) return `Left ${code} at "${setting}", as the settings have it, though only ${why}.`;
    return isWritten
      ? `Lowered ${code} to "annotate" in ${SETTINGS_PATH}: only ${why}.`
      : `--write would lower ${code} to "annotate": only ${why}.`;
  });
  return ['', ...lines];
}

export async function runOnDrafts(repo: string, flags: DraftFlags): Promise<ExitCode> {
  const [options, day] = [readingOptions(flags), timeStamp().slice(0, 10)];
  const { result, root, rules } = await withProgress((onProgress) =>
    withHistory({ ...options, repo, onProgress }, async (open) => {
      const { settings } = open.signals.context;
      const result = await backtestDrafts(open, flags.maxDrafts ?? DEFAULT_DRAFTS, onProgress);
      const record = result && { gate: result.gate, byRule: result.byRule, day };
      if (record) await saveRecord(cacheOf(open.repository, options), 'drafts', settings, record);
      return { root: open.repository.root, rules: settings.rules, result };
    }),
  );
  const ignored = result ? ignoredHabits(result, rules) : [];
  const lowered = flags.write ? ignored.flatMap(({ code, setting }) => (setting ? [] : code)) : [];
  if (lowered.length > 0) await lowerInSettings(root, lowered);
  const { spoken = [], ...figures } = result ?? {};
  if (flags.json)
    printJson({
      drafts: result ? figures : null,
      lowered,
      ...(flags.list && { spoken }),
      ...(!result && { fetch: FETCH }),
    });
  else if (result)
    print(
      ...(flags.list ? spoken.flatMap(listLines) : []),
      ...figureLines(result),
      ...adviceLines(ignored, flags.write === true),
    );
  else print('No first draft of a merged request was found. Fetch the requests, and run this again:', ...HOW_TO_FETCH);
  return EXIT.nothingToReport;
}
