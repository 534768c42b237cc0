export { type CheckOptions, type CheckResult, checkChange } from './check/check.js';
export { type ExplainOptions, type Explanation, explain } from './explain/explain.js';
export * from './gate/index.js';
export { type GenerateResult, generate } from './generate/generate.js';
export type { GenerateOptions } from './generate/options.js';
export { streamHistory } from './history/stream.js';
export type { Commit } from './model/commit.js';
export { buildCoChangeGraph, type CoChangeGraph } from './report/co-change-graph.js';
