// Puts the candidates' numbers on scales that mean the same in every repository, so that one set of weights serves all.
import type { FileName } from '../facts/file-names.js';
import { isSource } from '../facts/habits.js';
import { highest } from './scores.js';

/** A task with this many terms after its title counts as fully long. */
const LONG_TASK = 40;

type Scale = (value: number, top: number) => number;

const asItIs: Scale = (value) => value;
const ofTheTop: Scale = (value, top) => value / (top || 1);
const ofTheTopPastOne: Scale = (value, top) => value / Math.max(1, top);
const logarithm =
  (unit: number): Scale =>
  (value) =>
    Math.log1p(value) / unit;

const SCALES: [Scale, string[]][] = [
  [asItIs, ['named', 'module', 'frame', 'wholeName', 'wholeNameInTitle', 'coverage', 'sameKind', 'sameType']],
  [ofTheTopPastOne, ['excerpts', 'rareWords', 'rareInTitle', 'defines', 'definesInTitle', 'definesInProse']],
  [Math.sqrt, ['votes', 'titleVotes', 'sameScope']],
  [logarithm(1), ['last', 'lately', 'closeVotes']],
  [logarithm(3), ['ever', 'folderInTitle']],
  [logarithm(5), ['size']],
];
/** These also count as summed over the candidates in the file's folder. */
const BY_FOLDER = ['titleVotes', 'sameScope', 'last'];
/** An issue is not a long subject: these have a second weight, which counts more the longer the task is. */
const BY_LENGTH = ['source', 'section', 'size', 'lately', 'votes', 'titleVotes'];

export type Inputs = Record<string, number>;

export function inputsOf(candidates: readonly { file: FileName; features: Inputs }[], bodyTerms: number): Inputs[] {
  const length = Math.min(1, Math.log1p(bodyTerms) / Math.log(LONG_TASK));
  const scaled = Object.keys(candidates[0]?.features ?? {}).map((name) => ({
    name,
    scale: SCALES.find(([, names]) => names.includes(name))?.[0] ?? ofTheTop,
    top: highest(candidates.map(({ features }) => features[name])),
  }));
  return candidates.map(({ file, features }) => {
    const inputs: Inputs = {
      ...Object.fromEntries(scaled.map(({ name, scale, top }) => [name, scale(features[name], top)])),
      source: Number(isSource(file)),
      docs: Number(file.role === 'docs'),
      changelog: Number(file.role === 'changelog'),
      made: Number(file.role === 'generated' || file.role === 'lockfile'),
      depth: Math.log(file.path.split('/').length),
    };
    const neighbours = candidates.filter((other) => other.file.folder === file.folder);
    for (const name of BY_FOLDER)
      inputs[`${name}OfFolder`] = Math.sqrt(neighbours.reduce((sum, one) => sum + one.features[name], 0));
    for (const name of BY_LENGTH) inputs[`${name}IfLong`] = length * inputs[name];
    return inputs;
  });
}

/** Each candidate's share of the likelihood: a softmax over weighted sums. */
export function sharesOf(inputs: readonly Inputs[], weights: Inputs): number[] {
  const odds = inputs.map((one) =>
    Math.exp(Object.entries(weights).reduce((sum, [name, weight]) => sum + weight * one[name], 0)),
  );
  const total = odds.reduce((sum, one) => sum + one, 0);
  return odds.map((one) => one / total);
}
