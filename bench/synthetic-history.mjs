import {
  authorFrom,
  bodyFrom,
  contentOf,
  newProject,
  pathOf,
  randomSource,
  subjectFrom,
} from './synthetic-project.mjs';

const START = Date.UTC(2015, 0, 1) / 1000;
const SPAN = 10 * 365 * 86_400;
const SWEEP_EVERY = 2500;
const BOT = 'dependabot[bot] <dependabot[bot]@users.noreply.github.com>';
/** The most commits that one step can make. */
const LONGEST_STEP = 7;

function data(text) {
  return `data ${Buffer.byteLength(text)}\n${text}\n`;
}

function written(file) {
  return `M 100644 inline ${pathOf(file)}\n${data(contentOf(file))}`;
}

/** Writes a seeded history as `git fast-import` commands. `importer` has `write(text)`, `flush()` and `idOf(mark)`. */
export class SyntheticHistory {
  random = randomSource(2);
  made = 0;
  tip = 0;
  pull = 0;
  /** The newest ordinary commit on the main branch, while nothing else has touched its files. */
  last = undefined;

  constructor({ commits, files }, importer) {
    this.size = commits;
    this.project = newProject(files);
    this.importer = importer;
  }

  commit(message, changes, { branch = 'main', from, merge, author = authorFrom(this.random) } = {}) {
    const mark = ++this.made;
    const signature = `${author} ${START + Math.floor((SPAN * mark) / this.size)} +0000`;
    const parents = `${from ? `from :${from}\n` : ''}${merge ? `merge :${merge}\n` : ''}`;
    this.importer.write(
      `commit refs/heads/${branch}\nmark :${mark}\ncommitter ${signature}\n${data(message)}${parents}${changes.join('')}`,
    );
    if (branch === 'main') this.tip = mark;
    this.last = undefined;
    return mark;
  }

  edited(files) {
    for (const file of files) file.revision = this.made + 1;
    return files.map(written);
  }

  /** A popular group's main file, each of the others with falling likelihood, and at times strangers. */
  chooseChange() {
    const { random, project } = this;
    const { area, files } = project.groups[random.skewed(project.groups.length)];
    const chosen = new Set(files.filter((_, place) => random.chance([0.9, 0.6, 0.35, 0.15, 0.1][place])));
    while (chosen.size === 0 || random.chance(0.25)) chosen.add(random.pick(project.sources));
    return { subject: subjectFrom(random, area), files: [...chosen] };
  }

  ordinary({ subject, files } = this.chooseChange()) {
    const title = `${subject} (#${++this.pull})`;
    const revisions = files.map(({ revision }) => revision);
    const mark = this.commit(`${title}\n\n${bodyFrom(this.random)}`, this.edited(files));
    this.last = { mark, title, files, revisions };
  }

  /** A topic branch, with work on other files of the main branch meanwhile. */
  merge() {
    const touched = new Set();
    let side = this.tip;
    for (let left = 1 + this.random.below(4); left > 0; left--) {
      const { subject, files } = this.chooseChange();
      side = this.commit(`${subject}\n\n${bodyFrom(this.random)}`, this.edited(files), { branch: 'topic', from: side });
      for (const file of files) touched.add(file);
    }
    for (const change of [this.chooseChange(), this.chooseChange()]) {
      if (!change.files.some((file) => touched.has(file))) this.ordinary(change);
    }
    this.commit(`Merge pull request #${++this.pull} from example/topic\n`, [...touched].map(written), { merge: side });
  }

  rename() {
    const { files } = this.chooseChange();
    const removals = files.map((file) => `D ${pathOf(file)}\n`);
    for (const file of files) file.isMoved = !file.isMoved;
    const additions = this.random.chance(0.5) ? this.edited(files) : files.map(written);
    this.commit(`refactor: move ${pathOf(files[0])}\n`, [...removals, ...additions]);
  }

  async revert() {
    const { mark, title, files, revisions } = this.last;
    for (const [place, file] of files.entries()) file.revision = revisions[place];
    this.commit(`Revert "${title}"\n\nThis reverts commit ${await this.importer.idOf(mark)}.\n`, files.map(written));
  }

  async incident() {
    const { mark, title, files } = this.last;
    const cause = (await this.importer.idOf(mark)).slice(0, 12);
    this.commit(`hotfix: stop the outage\n\nFixes: ${cause} ("${title}")\n`, this.edited(files.slice(0, 2)));
  }

  sweep() {
    const files = this.project.sources.filter(() => this.random.chance(0.5));
    this.commit('style: apply the formatter\n', this.edited(files));
  }

  release() {
    this.commit(`release: v1.0.${this.made + 1}\n`, this.edited(this.project.release));
  }

  bump() {
    this.commit('chore(deps): bump a dependency\n', this.edited(this.project.release.slice(0, 2)), { author: BOT });
  }

  step() {
    const roll = this.random.below(1000);
    if (roll < 50 && this.size - this.made >= LONGEST_STEP) return this.merge();
    if (roll < 65) return this.rename();
    if (roll < 75 && this.last) return this.revert();
    if (roll < 85 && this.last) return this.incident();
    if (roll < 95) return this.release();
    return roll < 135 ? this.bump() : this.ordinary();
  }

  async writeAll() {
    this.commit('Start the project\n', [...this.project.release, ...this.project.sources].map(written));
    let nextSweep = SWEEP_EVERY / 2;
    while (this.made < this.size) {
      if (this.made >= nextSweep) {
        this.sweep();
        nextSweep += SWEEP_EVERY;
      } else await this.step();
      await this.importer.flush();
    }
  }
}
