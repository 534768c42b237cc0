// Fits one weight for each input, so that a softmax over a task's candidates favours its right files.

const ROUNDS = 200;
const [STEP, PENALTY] = [0.15, 3e-4];
/** Only these may count against a file. A match never does. */
const SIGNED = /^(?:size|ever|depth|source|docs|changelog|made)$|IfLong$/;
/** Commit messages have too few stack traces to fit this on, so the innermost frame counts about as naming its file. */
const FIXED = { frame: 2.5 };

/** Half of the loss wants any right file first, and half wants each of them. */
function addGradient(gradient, weights, { rows, right }) {
  const odds = rows.map((row) => Math.exp(row.reduce((sum, value, at) => sum + value * weights[at], 0)));
  const total = odds.reduce((sum, one) => sum + one);
  const ofRight = right.reduce((sum, at) => sum + odds[at], 0);
  for (const [place, row] of rows.entries()) {
    const wanted = right.includes(place) ? (odds[place] / ofRight + 1 / right.length) / 2 : 0;
    const error = odds[place] / total - wanted;
    for (let at = 0; at < row.length; at++) gradient[at] += error * row[at];
  }
}

/** `cases` are { inputs, right }: each candidate's inputs, and the places of the right ones. The steps are Adam's. */
export function learn(cases) {
  const usable = cases.filter(({ right }) => right.length > 0);
  const names = Object.keys(usable[0].inputs[0]);
  const tasks = usable.map(({ inputs, right }) => ({
    right,
    rows: inputs.map((one) => Float64Array.from(names, (name) => one[name])),
  }));
  const [weights, mean, square] = [0, 0, 0].map(() => new Float64Array(names.length));
  for (let round = 1; round <= ROUNDS; round++) {
    const gradient = new Float64Array(names.length);
    for (const task of tasks) addGradient(gradient, weights, task);
    for (const [at, name] of names.entries()) {
      const slope = gradient[at] / tasks.length + PENALTY * weights[at];
      mean[at] = 0.9 * mean[at] + 0.1 * slope;
      square[at] = 0.99 * square[at] + 0.01 * slope ** 2;
      const step = mean[at] / (1 - 0.9 ** round) / (Math.sqrt(square[at] / (1 - 0.99 ** round)) + 1e-8);
      const weight = weights[at] - STEP * (1 - round / (ROUNDS + 1)) * step;
      weights[at] = FIXED[name] ?? (SIGNED.test(name) ? weight : Math.max(0, weight));
    }
  }
  return Object.fromEntries(names.map((name, at) => [name, Number(weights[at].toFixed(2))]));
}
