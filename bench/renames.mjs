// How many of the renames that `git log -M` finds do we find? node bench/renames.mjs <repository>...
import { spawnSync } from 'node:child_process';
import { streamHistory } from '../dist/index.mjs';

/** Git gives up at the first blob that a partial clone lacks, so a failing list is halved until that commit is alone. */
function renamesByGit(cwd, oids) {
  const log = ['log', '--no-walk=unsorted', '--stdin', '-M', '--diff-filter=R', '--name-status', '-z', '--format=%H'];
  const { status, stdout } = spawnSync('git', log, {
    cwd,
    input: oids.join('\n'),
    encoding: 'utf8',
    maxBuffer: 1 << 30,
  });
  if (status !== 0) {
    const half = oids.length >> 1;
    return half === 0 ? [] : [oids.slice(0, half), oids.slice(half)].flatMap((some) => renamesByGit(cwd, some));
  }
  const fields = stdout.split('\0');
  const renames = [];
  for (let at = 0, oid = ''; at < fields.length; at++) {
    if (/^\n?R\d+$/.test(fields[at])) renames.push([oid, fields[++at], fields[++at]].join('\0'));
    else oid = fields[at];
  }
  return renames;
}

console.log('| Repository | Found by git | Of those, found by us | Found by us alone |\n|---|---|---|---|');
for (const repo of process.argv.slice(2)) {
  const [ours, oids] = [new Set(), []];
  for await (const { oid, changes } of streamHistory({ repo })) {
    if (changes.some(({ status }) => status !== 'modified')) oids.push(oid);
    for (const { from, path } of changes) if (from !== undefined) ours.add([oid, from, path].join('\0'));
  }
  const theirs = renamesByGit(repo, oids);
  const both = theirs.filter((rename) => ours.has(rename)).length;
  if (process.env.SHOW_MISSED)
    console.error(
      theirs
        .filter((rename) => !ours.has(rename))
        .join('\n')
        .replaceAll('\0', ' '),
    );
  console.log(`| ${repo} | ${theirs.length} | ${((100 * both) / theirs.length).toFixed(1)}% | ${ours.size - both} |`);
}
