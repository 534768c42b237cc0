// The artifact as workspace-miner writes it: the standard's 0.4, with our detail where the standard is open.
import * as z from 'zod/mini';
import {
  count,
  fragilityModel,
  intelligenceState,
  manualModel,
  pairModel,
  share,
  stampShape,
  standardRules,
} from './standard-model.js';
import { FULL_COMMIT_ID } from './standard-rules.js';
import type { MinedWorkspace } from './types.js';

const day = z.string().check(z.regex(/^\d{4}-\d{2}-\d{2}$/));

const commitId = z.string().check(z.regex(FULL_COMMIT_ID));
const texts = z.array(z.string());
const shortIds = z.array(z.string().check(z.regex(/^[0-9a-f]{7,64}$/)));

const ruleModel = z.object({
  glob: z.string(),
  partner: z.string(),
  strength: share,
  count,
  of: count,
  commits: shortIds,
});

const partnerModel = z.object({
  path: z.string(),
  strength: share,
  count,
  separate: z.optional(count),
  tooling: z.optional(z.literal(true)),
  commits: z.optional(shortIds),
});

const evidenceModel = z.object({
  kind: z.enum(['revert', 'incident']),
  date: day,
  commit: z.optional(commitId),
  claim: z.string(),
  weak: z.optional(z.literal(true)),
  command: z.optional(z.string()),
  output: z.optional(z.string()),
});

const fileModel = z.object({
  fragility: share,
  changeCount: count,
  usedCount: z.optional(count),
  revertCount: count,
  aiModificationCount: count,
  humanModificationCount: count,
  incidentCount: z.optional(count),
  partners: z.optional(z.array(partnerModel)),
  evidence: z.optional(z.array(evidenceModel)),
  cut: z.optional(z.literal(true)),
});

const frameworkModel = z.object({ name: z.string(), version: z.optional(z.string()), confidence: share });

const topologyModel = z.object({
  type: z.enum(['monorepo', 'single']),
  packageCount: count,
  packages: z.array(z.object({ path: z.string(), name: z.optional(z.string()), ecosystem: z.string() })),
});

const settingsModel = z.partial(
  z.looseObject({
    include: texts,
    exclude: texts,
    generated: texts,
    bots: count,
    notBots: count,
    agents: count,
    revertPatterns: texts,
    incidentPatterns: texts,
    incidentsFile: z.string(),
    maxCommitFiles: count,
    since: z.string(),
    maxBytes: count,
    fragileDays: count,
    denyBudget: share,
    alarmBudget: share,
    warnOnFragile: z.boolean(),
    rules: z.record(z.string(), z.enum(['off', 'annotate', 'warn', 'deny'])),
    silence: z.array(texts),
  }),
);

const lossesModel = z.partial(
  z.object({ partners: count, evidence: count, listEntries: count, files: count, alarmingFiles: count, rules: count }),
);

const historyModel = z.object({
  formatVersion: z.literal(1),
  commit: z.nullable(commitId),
  complete: z.boolean(),
  allFilesIndexed: z.boolean(),
  fileCount: z.optional(count),
  cut: z.optional(lossesModel),
  asOf: z.optional(day),
  fragileSince: z.optional(day),
  commits: z.object({
    total: count,
    used: count,
    reverts: count,
    incidents: count,
    leftOut: z.record(z.string(), count),
  }),
  settings: settingsModel,
  gate: z.object({
    warn: share,
    deny: share,
    calibrated: z.boolean(),
  }),
  policy: z.optional(z.object({ fragile: z.enum(['annotate', 'warn']) })),
});

const fieldsModel = z.strictObject({
  version: z.optional(z.literal('0.4')),
  manual: manualModel,
  generated: z.object({
    specVersion: z.literal('0.4'),
    ...stampShape,
    basisRevision: z.optional(commitId),
    history: historyModel,
    warnings: z.array(z.string()),
    frameworkManifest: z.array(frameworkModel),
    topology: topologyModel,
    coChange: z.array(pairModel),
    newFileRules: z.optional(z.array(ruleModel)),
    fragility: z.array(fragilityModel),
    fileIndex: z.record(z.string(), fileModel),
  }),
  agents: z.looseObject({}),
  health: z.object({
    intelligenceState,
    observationCount: count,
    averageFragility: z.optional(share),
    fragileFileCount: z.optional(count),
    aiAttributionRate: z.optional(share),
    rollbackRate: z.optional(share),
  }),
});

export const minedModel = fieldsModel.check(standardRules);

export type { MinedWorkspace };
export type WrittenWorkspace = z.infer<typeof minedModel>;
/** The parts that a producer owns. */
export type MinedSections = Omit<MinedWorkspace, 'manual'>;
export type FileRecord = z.infer<typeof fileModel>;
export type StoredPartner = z.infer<typeof partnerModel>;
export type StoredRule = z.infer<typeof ruleModel>;
export type StoredEvidence = z.infer<typeof evidenceModel>;
export type Framework = z.infer<typeof frameworkModel>;
export type Topology = z.infer<typeof topologyModel>;
export type HistoryRecord = z.infer<typeof historyModel>;
export type Losses = z.infer<typeof lossesModel>;
