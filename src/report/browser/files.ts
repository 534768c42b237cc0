// How a file looks wherever it appears, and which one is selected.
import { scaleThreshold } from 'd3-scale';
import { compareText, counted } from '../../model/text.js';
import type { Report, ReportFile } from '../report-model.js';
import { button, element } from './dom.js';
import { labeller } from './paths.js';

/** The last step is where the standard's readers call a score high. */
export const HEAT_STEPS = [0.1, 0.25, 0.4, 0.55, 0.7];
const heatLevel = scaleThreshold(HEAT_STEPS, [0, 1, 2, 3, 4, 5]);

/** The class that colours a score. */
export function heat(score: number | undefined): string {
  return score === undefined ? 'heat-unknown' : `heat-${heatLevel(score)}`;
}

/** Fragile files first, then by score. */
export function byConcern(a: ReportFile, b: ReportFile): number {
  return Number(!a.fragile) - Number(!b.fragile) || (b.score ?? 0) - (a.score ?? 0) || compareText(a.path, b.path);
}

export function summaryOf({ path, score, changes, fragile }: ReportFile): string {
  const facts = [
    score === undefined ? 'no score' : `fragility ${score.toFixed(2)}`,
    changes !== undefined && counted(changes, 'change'),
    fragile && 'fragile',
  ];
  return `${path}: ${facts.filter(Boolean).join(', ')}`;
}

/** Why a file has its score. */
export function scoreRemark({ score, role, isScoredByHand }: ReportFile, { roles }: Report): string | undefined {
  if (isScoredByHand) return 'A person gave this score.';
  return score === undefined || role === undefined ? undefined : roles[role]?.basis;
}

/** Before a dot, after an underscore or a hyphen, and at a capital that starts a word. */
const BETWEEN_WORDS = /(?<=[^.])(?=\.)|(?<=[^_-][_-])|(?<=\p{Ll})(?=\p{Lu})/u;

function breakable(parts: string[]): (string | HTMLElement)[] {
  return parts.flatMap((part) => [part, element('wbr')]);
}

/** A sentence whose paths may wrap after a slash. */
export function withPaths(text: string): (string | HTMLElement)[] {
  return breakable(text.split(/(?<=\/)/));
}

/** A path whose folder is muted. It wraps after a slash if it can, or else between words, and is never cut. */
export function pathLabel(path: string): HTMLElement {
  const cut = path.lastIndexOf('/') + 1;
  const folders = path.slice(0, cut).split(/(?<=\/)/);
  return element(
    'span',
    { class: 'path' },
    cut > 0 && element('span', { class: 'folder' }, ...breakable(folders)),
    element('span', { class: 'name' }, ...breakable(path.slice(cut).split(BETWEEN_WORDS))),
  );
}

export function meter(value: number | undefined, look: string): HTMLElement {
  if (value === undefined) return element('span', { class: 'meter unknown', title: 'Not recorded' }, '–');
  const bar = element('i', { class: look });
  bar.style.width = `${value * 100}%`;
  return element('span', { class: 'meter' }, element('span', {}, bar), value.toFixed(2));
}

export function fragileMark({ fragile }: ReportFile): HTMLElement | undefined {
  return fragile ? element('i', { class: 'mark', role: 'img', 'aria-label': 'fragile', title: 'Fragile' }) : undefined;
}

export class Selection {
  file: ReportFile | undefined;
  readonly report: Report;
  readonly labelOf: ReturnType<typeof labeller>;
  readonly #listeners: (() => void)[] = [];
  readonly #files = new WeakMap<Element, ReportFile[]>();

  constructor(report: Report) {
    this.report = report;
    this.labelOf = labeller(report.files);
  }

  /** A row that names a file and selects it. */
  row(file: ReportFile, ...more: (Node | undefined)[]): HTMLButtonElement {
    return this.button(file, 'row', pathLabel(this.labelOf(file)), fragileMark(file), ...more);
  }

  onChange(listener: () => void): void {
    this.#listeners.push(listener);
  }

  select(file: ReportFile | undefined): void {
    this.file = file;
    for (const node of document.querySelectorAll('[aria-current]')) this.#mark(node);
    for (const listener of this.#listeners) listener();
  }

  /** A button that selects a file. */
  button(file: ReportFile, look: string, ...children: (Node | string | undefined)[]): HTMLButtonElement {
    const node = button({ class: look, title: summaryOf(file) }, () => this.select(file), ...children);
    return this.standFor([file], node);
  }

  /** Has an element show when one of the files is selected, or is a partner of the selected one. */
  standFor<Node extends Element>(files: ReportFile[], node: Node): Node {
    this.#files.set(node, files);
    this.#mark(node);
    return node;
  }

  #mark(node: Element): void {
    const files = this.#files.get(node) ?? [];
    const partners = this.file?.partners.map((partner) => this.report.files[partner.file]) ?? [];
    node.setAttribute('aria-current', String(this.file !== undefined && files.includes(this.file)));
    node.classList.toggle(
      'partner',
      partners.some((partner) => files.includes(partner)),
    );
  }
}
