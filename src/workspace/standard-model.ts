// workspace.json 0.3 and 0.4, as any producer may write it.
import * as z from 'zod/mini';
import { STANDARD_RULES } from './standard-rules.js';

export const share = z.number().check(z.minimum(0), z.maximum(1));
export const count = z.int().check(z.minimum(0));
const instant = z.string().check(z.meta({ format: 'date-time' }));

function open<Shape extends z.core.$ZodShape>(shape: Shape) {
  return z.partial(z.looseObject(shape));
}

export const pairModel = z.strictObject({
  files: z.array(z.string()).check(z.length(2)),
  rate: z.optional(share),
  support: z.optional(count),
  occurrences: count,
  generated: z.optional(z.boolean()),
});

export const standardRules = z.meta({
  allOf: STANDARD_RULES.map(([breach, schema]) => ({ $comment: `Otherwise: ${breach}.`, ...schema })),
});

export const fragilityModel = z.strictObject({
  file: z.string(),
  changeCount: count,
  revertCount: count,
  revertRate: share,
  fragilityScore: share,
  excluded: z.boolean(),
});

export const manualModel = open({
  fragileFiles: z.array(open({ path: z.string(), reason: z.string() })),
  coChangePatterns: z.array(z.looseObject({})),
});

export const stampShape = {
  generatedAt: instant,
  by: z.looseObject({ name: z.string(), version: z.string() }),
};

export const intelligenceState = z.enum(['INSUFFICIENT_DATA', 'OBSERVING', 'CONFIDENT']);

const specVersion = z.enum(['0.3', '0.4']);

const fieldsModel = z.strictObject({
  version: z.optional(specVersion),
  manual: manualModel,
  generated: z.looseObject({
    specVersion,
    ...stampShape,
    ...open({
      frameworkManifest: z.array(open({ name: z.string(), version: z.string(), confidence: share })),
      fileIndex: z.record(
        z.string(),
        open({ fragility: share, aiModificationCount: count, humanModificationCount: count }),
      ),
      coChange: z.array(pairModel),
      fragility: z.array(fragilityModel),
      topology: z.looseObject({}),
      conventions: z.array(z.unknown()),
      gitSummary: z.looseObject({}),
      hygiene: z.looseObject({}),
      warnings: z.array(z.string()),
    }).shape,
  }),
  agents: z.looseObject({}),
  health: open({
    intelligenceState,
    observationCount: count,
    confidence: share,
    boundRate: z.number(),
    averageFragility: z.number(),
    fragileFileCount: count,
    aiAttributionRate: z.number(),
    rollbackRate: z.number(),
    trend: z.string(),
    lastUpdated: instant,
    workflowFragility: share,
    codebaseHealth: share,
    changeVolatility: share,
  }),
});

export const standardModel = fieldsModel.check(standardRules);

export type { Pair, Workspace } from './types.js';
export type StandardWorkspace = z.infer<typeof standardModel>;
export type FragilityRecord = z.infer<typeof fragilityModel>;
