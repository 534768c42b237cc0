// The files and messages of a synthetic history. The files do not depend on the number of commits.

const WORDS = `account audit badge basket batch billing bridge buffer cache catalog channel client codec config cursor
  digest driver engine event export filter format gateway graph header index invoice journal layout ledger loader
  locale metric module notice order packet parser payment policy profile queue quota record render report request
  router schema search session signal socket store stream ticket token upload widget worker`.split(/\s+/);
const VERBS = ['add', 'handle', 'simplify', 'speed up', 'validate', 'support', 'clean up', 'document', 'rework'];
const TYPES = ['feat', 'feat', 'fix', 'fix', 'fix', 'refactor', 'perf', 'chore'];
const FILES_PER_GROUP = 5;
/** Each further thousand groups lie in a package of their own, so that folders do not grow with the project. */
const GROUPS_PER_PACKAGE = 1000;
export const USUAL_FILES = 5000;
const PEOPLE = 200;
const LINES_PER_FILE = 12;

/** A seeded source of choices (a 32-bit linear congruential generator, of which the high bits are used). */
export function randomSource(seed) {
  let state = seed;
  const fraction = () => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return state / 2 ** 32;
  };
  const below = (limit) => Math.floor(fraction() * limit);
  return {
    below,
    chance: (share) => fraction() < share,
    pick: (items) => items[below(items.length)],
    /** Zipf-like: each doubling of the rank is chosen about as often as the last. */
    skewed: (limit) => Math.floor(5 * (limit / 5 + 1) ** fraction()) - 5,
  };
}

function fileAt(path, random) {
  const line = () => `export const ${random.pick(WORDS)}${random.below(9999)} = ${random.pick(WORDS)}();\n`;
  return { path, body: Array.from({ length: LINES_PER_FILE }, line).join(''), revision: 0, isMoved: false };
}

/** Groups of files that tend to change together, most popular first, and the files that releases touch. */
export function newProject(fileCount) {
  const random = randomSource(1);
  const groups = Array.from({ length: Math.ceil(fileCount / FILES_PER_GROUP) }, (_, number) => {
    const area = WORDS[random.below(20) * 3];
    const folder = `${area}/${WORDS[random.below(12) * 5 + 1]}`;
    const name = (part) => `${WORDS[(number + part * 7) % WORDS.length]}-${number}`;
    const sources = Array.from({ length: FILES_PER_GROUP - 1 }, (_, part) => `src/${folder}/${name(part)}.ts`);
    const paths = sources.toSpliced(1, 0, `test/${folder}/${name(0)}.test.ts`);
    const home = number < GROUPS_PER_PACKAGE ? '' : `packages/p${Math.floor(number / GROUPS_PER_PACKAGE)}/`;
    return { area, files: paths.map((path) => fileAt(home + path, random)) };
  });
  const manifest = { ...fileAt('package.json', random), body: undefined };
  const release = [manifest, fileAt('package-lock.json', random), fileAt('CHANGELOG.md', random)];
  return { groups, release, sources: groups.flatMap(({ files }) => files) };
}

/** A file moves to and fro between two names, so that the set of names does not grow with the history. */
export function pathOf({ path, isMoved }) {
  return isMoved ? path.replace(/\/[^/]+(\/[^/]+)$/, '/shared$1') : path;
}

export function contentOf({ body, revision }) {
  return body ? `${body}// revision ${revision}\n` : `{ "name": "synthetic", "version": "1.0.${revision}" }\n`;
}

export function authorFrom(random) {
  const number = random.skewed(PEOPLE);
  return `Author ${number} <author${number}@example.com>`;
}

export function subjectFrom(random, area) {
  return `${random.pick(TYPES)}(${area}): ${random.pick(VERBS)} the ${random.pick(WORDS)} ${random.pick(WORDS)}`;
}

/** Between nothing and a dozen lines, some with trailers. */
export function bodyFrom(random) {
  const sentence = () =>
    `The ${random.pick(WORDS)} did not ${random.pick(VERBS)} the ${random.pick(WORDS)} when its ${random.pick(WORDS)} was empty.\n`;
  const text = random.chance(0.4) ? '' : Array.from({ length: 1 + random.below(12) }, sentence).join('');
  const trailers = [
    random.chance(0.15) ? `Closes #${1 + random.below(9999)}\n` : '',
    random.chance(0.3) ? `Signed-off-by: ${authorFrom(random)}\n` : '',
    random.chance(0.03) ? 'Co-authored-by: Claude <noreply@anthropic.com>\n' : '',
  ];
  return [text, trailers.join('')].filter(Boolean).join('\n');
}
