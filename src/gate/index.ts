// `workspace-miner/gate`: the reading side, which loads none of the miner's dependencies.

export { partnersOf } from '../facts/lookup.js';
export { type ErrorCode, MinerError } from '../model/errors.js';
export type { Evidence, Partner } from '../model/evidence.js';
export { loadWorkspace } from '../workspace/load.js';
export type { FileRecord, HistoryRecord } from '../workspace/mined-model.js';
export type { MinedWorkspace, Pair, Workspace } from '../workspace/types.js';
export { type Validation, validateWorkspace } from '../workspace/validate.js';
export { type AssessOptions, assessChange } from './assess.js';
export type { Assessment, ChangeAssessment, Finding } from './findings.js';
