import { setImmediate as nextTurn } from 'node:timers/promises';
import { PACKAGE_NAME, packageVersion } from '../files/package.js';
import type { Engine } from '../git/engine.js';
import { textsOf } from '../history/snapshot.js';
import { oidOf } from '../history/table.js';
import { describeProject, isManifest } from '../manifests/index.js';
import { rounded } from '../model/statistics.js';
import { calibrate } from '../replay/calibrate.js';
import type { Settings } from '../settings/settings.js';
import { AUTHOR } from '../signals/authorship.js';
import { dayOf, fragileSince, quarterStart } from '../signals/dates.js';
import type { Signals } from '../signals/signals.js';
import { FORMAT_VERSION, HIGH_FRAGILITY } from '../workspace/format.js';
import type { HistoryRecord, MinedSections } from '../workspace/mined-model.js';
import { fitBudget } from './budget.js';
import { cutsUnder } from './cuts.js';
import { gatherEvidence } from './evidence.js';
import { describeFiles, fragilityList, type MinedFile, strongestPairs } from './file-records.js';
import { isComplete, type MinedHistory } from './mine-history.js';
import { newFileRules } from './new-file-rules.js';
import { firstFew, warningsOf } from './warnings.js';

/** With fewer commits, hardly any pair can reach the gate's floors. */
const LEAST_TO_OBSERVE = 10;

/** The settings that shaped the result. Lists of accounts may hold names and addresses, so only their sizes show. */
function settingsInForce({
  frame: _,
  sync: __,
  askAtStop: ___,
  warnThreshold: ____,
  coChangeForm: _____,
  repositories: ______,
  generators,
  generated,
  bots,
  notBots,
  agents,
  revertPatterns,
  rules,
  ...shaping
}: Settings): HistoryRecord['settings'] {
  const outputs = generators.flatMap((generator) => generator.outputs);
  const all = {
    ...shaping,
    generated: [...generated, ...outputs],
    bots: bots.length,
    ...(notBots.length > 0 && { notBots: notBots.length }),
    ...(agents.length > 0 && { agents: agents.length }),
    ...(Object.keys(rules).length > 0 && { rules }),
    ...(revertPatterns.length > 0 && { revertPatterns }),
  };
  return Object.fromEntries(Object.entries(all).sort(([a], [b]) => (a < b ? -1 : 1)));
}

function historyOf({ history, activity, events, context }: Signals): Omit<HistoryRecord, 'gate'> {
  const { newest, total, used, leftOut } = activity;
  return {
    formatVersion: FORMAT_VERSION,
    commit: history.size > 0 ? oidOf(history, history.size - 1) : null,
    complete: isComplete(history),
    allFilesIndexed: true,
    ...(newest !== undefined && {
      asOf: dayOf(quarterStart(newest)),
      fragileSince: dayOf(fragileSince(newest, context.settings.fragileDays)),
    }),
    commits: { total, used: used.length, reverts: events.reverts, incidents: events.incidents, leftOut },
    settings: settingsInForce(context.settings),
  };
}

function healthOf(
  { activity, authors }: Signals,
  files: readonly MinedFile[],
  history: HistoryRecord,
): MinedSections['health'] {
  const { used } = activity;
  const observing = history.gate.calibrated && history.complete ? 'CONFIDENT' : 'OBSERVING';
  const scores = files.map(({ record }) => record.fragility);
  return {
    intelligenceState: used.length < LEAST_TO_OBSERVE ? 'INSUFFICIENT_DATA' : observing,
    observationCount: used.length,
    ...(used.length > 0 && {
      averageFragility: rounded(scores.reduce((sum, score) => sum + score, 0) / Math.max(1, scores.length)),
      fragileFileCount: scores.filter((score) => score >= HIGH_FRAGILITY).length,
      aiAttributionRate: rounded(
        used.reduce((sum, commit) => sum + Number(authors[commit] === AUTHOR.ai), 0) / used.length,
        3,
      ),
      rollbackRate: rounded(
        history.commits.reverts / (history.commits.total - (history.commits.leftOut.merges ?? 0)),
        3,
      ),
    }),
  };
}

function withinBudget(
  whole: MinedSections,
  files: readonly MinedFile[],
  { activity, stats, context }: Signals,
  { gate, policy }: ReturnType<typeof calibrate>,
): MinedSections {
  const idle = new Map(files.map(({ file, path }) => [path, activity.used.length - 1 - stats.lastUsed[file]]));
  const cuts = cutsUnder({ ...gate, ...policy, fragileSince: whole.generated.history.fragileSince ?? '' });
  return fitBudget(whole, idle, cuts, context.settings.maxBytes);
}

/** The artifact's producer-owned parts. They are stamped with the start of time, since they may be cached. */
export async function assemble(engine: Engine, mined: MinedHistory): Promise<MinedSections> {
  const { signals, snapshot } = mined;
  // Git looks up the subjects while the rest is worked out.
  const gathering = gatherEvidence(engine, signals);
  gathering.catch(() => undefined);
  await nextTurn();
  const files = describeFiles(signals);
  const calibration = calibrate(signals);
  const { gate, policy } = calibration;
  const history = { ...historyOf(signals), fileCount: files.length, gate, policy };
  const project = describeProject(textsOf(snapshot, (path) => isManifest(path) && signals.context.isMined(path)));
  const coChange = strongestPairs(files, signals);
  const evidence = await gathering;
  for (const { file, record } of files) if (evidence.has(file)) record.evidence = evidence.get(file);

  const found = { pairs: coChange.length, calibrated: history.gate.calibrated };
  const sections: MinedSections = {
    generated: {
      specVersion: '0.4',
      generatedAt: '1970-01-01T00:00:00Z',
      by: { name: PACKAGE_NAME, version: packageVersion() },
      history,
      ...(history.commit !== null && { basisRevision: history.commit }),
      warnings: [...warningsOf(mined, found), ...firstFew(project.warnings)],
      frameworkManifest: project.frameworks,
      topology: project.topology,
      coChange,
      newFileRules: newFileRules(signals),
      fragility: fragilityList(files, signals),
      fileIndex: Object.fromEntries(files.map(({ path, record }) => [path, record])),
    },
    agents: {},
    health: healthOf(signals, files, history),
  };
  return withinBudget(sections, files, signals, calibration);
}
