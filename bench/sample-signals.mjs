// Prints a seeded sample of commits for someone to read and label: those that the miner takes for reverts or incidents,
// which gives its precision, or with --missed those that hold a keyword and that it passes over, which gives its recall.
//   node bench/sample-signals.mjs [--seed 1] [--size 100] [--kind revert|incident] [--missed] <repository>...
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { basename, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { build } from 'esbuild';

const USAGE =
  'Usage: node bench/sample-signals.mjs [--seed 1] [--size 100] [--kind revert|incident] [--missed] <repository>...';

/** Wider than the rules, and written apart from them. */
const KEYWORDS = {
  revert:
    /revert|\bundo|\broll(?:ed|ing|s)?[ -]?back|\bback(?:ed|ing|s)? ?out|回[滚退]|撤[销回]|还原|戻[すしさ]|リバート|ロールバック|取り消/i,
  incident:
    /regress|hot[ -]?fix|outage|post-?mortem|\bincident|CVE-\d|GHSA-|vulnerab|security (?:fix|issue)|\bxss|(?:sql|command|shell) injection|path traversal|(?:introduced|broken?|caused) (?:in|by) (?:commit |PR )?(?:#\d|[0-9a-f]{7})|回归|漏洞|故障|デグレ|リグレッション|脆弱性|障害/i,
};

/** The artifact keeps only a file's latest evidence, so the sample is drawn from the miner's own lists. */
async function loadMiner() {
  const root = fileURLToPath(new URL('..', import.meta.url));
  const outfile = resolve(root, 'node_modules/.cache/sample-signals.mjs');
  const modules = ['git/repository', 'generate/inputs', 'generate/mine-history', 'history/table'].concat(
    ['changes', 'incidents', 'reverts'].map((name) => `signals/${name}`),
  );
  const contents = modules.map((name) => `export * from './src/${name}.ts';`).join('\n');
  const stdin = { contents, resolveDir: root };
  await build({ stdin, outfile, bundle: true, format: 'esm', platform: 'node', packages: 'external' });
  return import(pathToFileURL(outfile));
}

function messagesOf(repo) {
  const log = execFileSync('git', ['log', '-z', '--format=%H%n%B'], {
    cwd: repo,
    encoding: 'utf8',
    maxBuffer: 1 << 29,
  });
  return new Map(log.split('\0').map((entry) => [entry.split('\n', 1)[0], entry.slice(entry.indexOf('\n')).trim()]));
}

/** For each kind, the commits that were found, and the candidates that were not. */
async function recordsOf(miner, repo) {
  const repository = await miner.openRepository({ repo });
  const inputs = await miner.readInputs(repository);
  const { signals } = await miner.mineHistory(repository, inputs, {}).finally(() => repository.close());
  const { history, roles, authors } = signals;
  const known = { roles, authors, maxCommitFiles: inputs.settings.maxCommitFiles };
  const messages = messagesOf(repo);
  const record = (commit, label, changes = miner.changesOf(history, commit)) => {
    const id = miner.oidOf(history, commit);
    const paths = changes.map((change) => history.paths[history.path[change]]);
    return { repo, id, label, paths, message: messages.get(id) };
  };
  const changesProduct = (commit) =>
    miner.changesOf(history, commit).some((change) => roles[history.file[change]] === 'production');
  const lists = { revert: miner.findReverts(history, known), incident: miner.findIncidents(history, known) };

  return Object.entries(lists).map(([kind, list]) => {
    const taken = new Set(list.flatMap(({ commit }) => miner.commitsOf(history, commit)));
    const isCandidate = (commit) =>
      !taken.has(commit) &&
      !miner.isMerge(history, commit) &&
      KEYWORDS[kind].test(messages.get(miner.oidOf(history, commit))) &&
      (kind === 'revert' || changesProduct(commit));
    return {
      kind,
      found: list.map(({ commit, label, wordless, changes }) =>
        record(commit, label ?? (wordless ? 'unannounced revert' : 'revert'), changes),
      ),
      missed: Array.from({ length: history.size }, (_, commit) => commit)
        .filter(isCandidate)
        .map((commit) => record(commit, 'passed over')),
    };
  });
}

function shuffled(records, seed) {
  const lot = ({ id }) => createHash('sha256').update(`${seed} ${id}`).digest('hex');
  return records.toSorted((a, b) => (lot(a) < lot(b) ? -1 : 1));
}

/** Takes one from each repository in turn, so that the largest cannot fill the sample. */
function spread(lists, size) {
  return Array.from({ length: size }, (_, turn) => lists.flatMap((list) => list[turn] ?? []))
    .flat()
    .slice(0, size);
}

function describe(kind, { repo, id, label, paths, message }, index) {
  const heading = `${kind} ${index + 1}: ${basename(resolve(repo))} ${id}`;
  const text = `${heading}\n  ${label}\n  ${paths.join(', ')}\n${message.replace(/^/gm, '    ')}\n`;
  return text.replace(/[^\P{Cc}\n\t]/gu, '?');
}

async function main() {
  const { values, positionals: repos } = parseArgs({
    allowPositionals: true,
    options: {
      seed: { type: 'string', default: '1' },
      size: { type: 'string', default: '100' },
      kind: { type: 'string' },
      missed: { type: 'boolean' },
    },
  });
  const kinds = Object.keys(KEYWORDS).filter((kind) => kind === (values.kind ?? kind));
  if (repos.length === 0 || kinds.length === 0 || !/^[1-9]\d{0,4}$/.test(values.size)) throw new Error(USAGE);

  const miner = await loadMiner();
  const mined = [];
  for (const repo of repos) mined.push(await recordsOf(miner, repo));
  for (const kind of kinds) {
    const own = mined.map((byKind) => byKind.find((lists) => lists.kind === kind));
    for (const [at, { found, missed }] of own.entries()) {
      const withKeyword = found.filter(({ message }) => KEYWORDS[kind].test(message)).length;
      const counts = `${found.length} found, ${withKeyword} of them with a keyword; ${missed.length} passed over`;
      console.error(`${basename(resolve(repos[at]))}, ${kind}s: ${counts}`);
    }
    const lists = own.map(({ found, missed }) => shuffled(values.missed ? missed : found, values.seed));
    for (const [index, record] of spread(lists, Number(values.size)).entries())
      console.log(describe(kind, record, index));
  }
}

await main().catch((error) => {
  console.error(error.message);
  process.exitCode = 2;
});
