// A program written against the release's types. It is compiled, and never run.
import {
  buildCoChangeGraph,
  type CoChangeGraph,
  type Commit,
  type GenerateOptions,
  type GenerateResult,
  generate,
  streamHistory,
} from 'workspace-miner';
import {
  type Assessment,
  type AssessOptions,
  assessChange,
  type ChangeAssessment,
  type ErrorCode,
  loadWorkspace,
  MinerError,
  type Partner,
  partnersOf,
  type Validation,
  validateWorkspace,
  type Workspace,
} from 'workspace-miner/gate';

export type {
  Assessment,
  AssessOptions,
  ChangeAssessment,
  ErrorCode,
  Partner,
  Validation,
  Workspace,
} from 'workspace-miner';

const reading = { repo: '.', rev: 'HEAD', concurrency: 1, allowShallow: true, signal: AbortSignal.timeout(1) };
const options: GenerateOptions = {
  ...reading,
  engine: 'embedded',
  write: false,
  out: 'out.json',
  force: true,
  cache: false,
  onProgress: ({ read, total }) => console.log(read / (total ?? 1)),
};
const result: GenerateResult = await generate(options);
export const mined: { workspace: Workspace; written: boolean; file?: string } = result;
export const graph: CoChangeGraph = buildCoChangeGraph(result.workspace);

export const commits: Commit[] = [];
for await (const commit of streamHistory({ ...reading, engine: 'git' })) commits.push(commit);

const workspace: Workspace = await loadWorkspace();
const validation: Validation = validateWorkspace(null);
export const errors: { path: string; message: string }[] = validation.errors;
export const partners: Partner[] = partnersOf(workspace, 'a', { root: '/', cwd: '/' });

const context: AssessOptions = {
  root: '/',
  cwd: '/',
  exists: (path) => path.length > 0,
  silence: [['a', 'b']],
  waivers: [{ path: 'a', reason: 'b' }],
};
const decision: ChangeAssessment = assessChange(workspace, ['a'], context);
const first: Assessment = decision.assessments[0];
export const action: 'none' | 'annotate' | 'warn' | 'deny' = decision.action;
export const finding: { path: string; message: string; fragile: boolean; missingPartners: string[] } = first;

export const codes: ErrorCode[] = [
  'BAD_ARGUMENT',
  'NOT_A_REPOSITORY',
  'UNTRUSTED_REPOSITORY',
  'UNKNOWN_REVISION',
  'SHALLOW_CLONE',
  'MISSING_OBJECT',
  'GIT_NEEDED',
  'GIT_FAILED',
  'BAD_SETTINGS',
  'BAD_INCIDENT_EXPORT',
  'ARTIFACT_MISSING',
  'ARTIFACT_INVALID',
  'NEWER_FORMAT',
  'BAD_FILE',
  'UNSAFE_PATH',
  'WRITE_FAILED',
  new MinerError('BAD_FILE', 'A cause.', 'A remedy.', { cause: 1 }).code,
];
