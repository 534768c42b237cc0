import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import type { Assessment } from '../../gate/findings.js';
import { Git } from '../../git/git.js';
import type { WorkTree } from '../../git/locate.js';
import { type Rerun, type RerunLimits, rerunGit } from '../../git/rerun.js';
import type { Evidence, Verification } from '../../model/evidence.js';
import { counted } from '../../model/text.js';
import { vetCommand } from './allow-list.js';

const LIMITS: RerunLimits = { seconds: 10, bytes: 1_000_000 };
const MAX_PROCESSES = 8;
/** A shorter output is found in almost anything, so it must be all that the command prints. */
const SHORTEST_FRAGMENT = 4;
/** A command that prints the artifact would find the recorded output in the record itself. */
const RECORD_FIELD = /"(?:claim|command|output|reason)"\s*:/;

type Verifier = <Item extends Evidence>(evidence: readonly Item[]) => Promise<Item[]>;

function refused(detail: string): Verification {
  return { status: 'refused', detail };
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** rev-parse prints back a full id, or a path, without looking for it. */
function isEcho([subcommand, ...args]: readonly string[], output: string): boolean {
  const given = args.filter((word) => !word.startsWith('-')).join(' ');
  return subcommand === 'rev-parse' && wordsOf(output).every((word) => given.toLowerCase().includes(word));
}

function holds(printed: string, recorded: string): boolean {
  const lines = printed.split(/\r?\n/).filter((line) => !RECORD_FIELD.test(line));
  const text = lines.join('\n').trim();
  const expected = recorded.replaceAll('\r\n', '\n').trim();
  return expected.length < SHORTEST_FRAGMENT ? text === expected : text.includes(expected);
}

/** The two slips of a command that was tried in a shell at the repository's root. */
function hintsFor(args: readonly string[], folder: string): string[] {
  const paths = args.includes('--') ? args.slice(args.indexOf('--') + 1) : [];
  const plain = args.filter((word) => !word.startsWith(':'));
  return [
    ...(plain.some((word) => /['"]/.test(word)) ? ['no shell removes its quotes'] : []),
    ...(folder && paths.some((path) => !/^(?::|\.\.)/.test(path))
      ? [`paths start from ${folder}/ unless written as :(top)path`]
      : []),
  ];
}

function shortfallOf(rerun: Rerun, recorded: string, limits: RerunLimits): string | undefined {
  if ('failure' in rerun) return rerun.failure;
  if (holds(rerun.output, recorded)) return undefined;
  if (rerun.cut) return `the recorded output is not in the first ${counted(limits.bytes, 'byte')}`;
  return rerun.output.trim() === '' ? 'it printed nothing' : 'it printed something else';
}

/** Re-runs evidence from `folder`, which holds the artifact. Records that have a command gain a `verification`. */
export async function openVerifier(tree: WorkTree, folder: string, limits: RerunLimits = LIMITS): Promise<Verifier> {
  // Re-runs name the git folder, which skips git's ownership check; this question is put the usual way.
  await new Git(tree.root).resolve('HEAD');
  const limit = pLimit(Math.min(availableParallelism(), MAX_PROCESSES));

  async function verify(command: string, output: string): Promise<Verification> {
    const vetted = vetCommand(command, folder);
    if ('refusal' in vetted) return refused(vetted.refusal);
    if (wordsOf(output).length === 0) return refused('blank output proves nothing');
    if (isEcho(vetted.args, output)) return refused('output that only echoes the command proves nothing');
    const shortfall = shortfallOf(await rerunGit(tree, folder, vetted.args, limits), output, limits);
    if (shortfall === undefined) return { status: 'reproduced' };
    return { status: 'not-reproduced', detail: [shortfall, ...hintsFor(vetted.args, folder)].join('; ') };
  }

  return (evidence) =>
    limit.map(evidence, async (record) =>
      record.command === undefined
        ? record
        : { ...record, verification: await verify(record.command, record.output ?? '') },
    );
}

/** One reproduced record raises the tier. A record that fails to reproduce never softens the action. */
export async function verifyAssessment(assessment: Assessment, verifier: Verifier): Promise<Assessment> {
  const evidence = await verifier(assessment.evidence);
  const reproduced = evidence.some(({ verification }) => verification?.status === 'reproduced');
  return { ...assessment, evidence, tier: reproduced ? 'VERIFIED' : assessment.tier };
}
