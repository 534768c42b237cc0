/** Variables that aim git at a repository. Git hooks export them, so a child process would inherit the wrong one. */
const SELECTS_REPOSITORY =
  /^GIT_(?:DIR|WORK_TREE|IMPLICIT_WORK_TREE|COMMON_DIR|INDEX_FILE|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|QUARANTINE_PATH|NAMESPACE|PREFIX|INTERNAL_SUPER_PREFIX|GRAFT_FILE|SHALLOW_FILE|REPLACE_REF_BASE|NO_REPLACE_OBJECTS|CONFIG)$/;
/** Variables that change what git prints, or how it reads a path. */
const SHAPES_OUTPUT = /^GIT_(?:\w+_PATHSPECS|EXTERNAL_DIFF|DIFF_OPTS|FLUSH|TRACE\w*|REDIRECT_\w+)$/;

export const NEUTRAL_OPTIONS = [
  '--no-replace-objects',
  '-c',
  'core.useReplaceRefs=false',
  '-c',
  'core.fsmonitor=false',
];

/** Git takes an absent file as an empty one. */
export const NO_FILE = '/.workspace-miner/no-such-file';

function without(...patterns: RegExp[]): NodeJS.ProcessEnv {
  const kept = Object.entries(process.env).filter(([name]) => !patterns.some((pattern) => pattern.test(name)));
  return Object.fromEntries(kept);
}

/** For other people's programs, such as tests and generators: git finds their repository by their folder. */
export function childEnvironment(): NodeJS.ProcessEnv {
  return without(SELECTS_REPOSITORY);
}

/** For our own git: no network, no locks, no translation, and history as it is stored. */
export function gitEnvironment(): NodeJS.ProcessEnv {
  return {
    ...without(SELECTS_REPOSITORY, SHAPES_OUTPUT),
    LC_ALL: 'C',
    GIT_ALLOW_PROTOCOL: '',
    GIT_NO_LAZY_FETCH: '1',
    GIT_OPTIONAL_LOCKS: '0',
    GIT_TERMINAL_PROMPT: '0',
    GIT_GRAFT_FILE: NO_FILE,
  };
}
