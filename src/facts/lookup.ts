import type { Evidence, Fragility, NewFileRule, Partner } from '../model/evidence.js';
import { globMatcher } from '../model/globs.js';
import { handTypedPath, type PathContext, repositoryPath } from '../model/path.js';
import { compareText } from '../model/text.js';
import { isMined } from '../workspace/format.js';
import {
  type ManualEntry,
  type ManualGroup,
  manualFragileFiles,
  manualGroups,
  manualNewFileRules,
} from '../workspace/manual.js';
import type { Workspace } from '../workspace/standard-model.js';
import { fromOtherProducer, type Generated, minedByUs } from './producers.js';
import type { Recorded } from './recorded.js';

/** Everything an artifact records about a file, `manual` and generated alike. Paths are already normalised. */
export class Lookup implements Recorded {
  readonly generated: Generated;
  readonly #entries = new Map<string, ManualEntry[]>();
  readonly #groups: ManualGroup[];
  readonly #rules: NewFileRule[];

  constructor(workspace: Workspace) {
    this.generated = isMined(workspace) ? minedByUs(workspace) : fromOtherProducer(workspace);
    // A stored index may hold files with a backslash in their name.
    const meant = (path: string): string[] => [this.generated.has(path) ? path : (handTypedPath(path) ?? [])].flat();
    for (const entry of manualFragileFiles(workspace.manual)) {
      for (const path of meant(entry.path)) this.#entries.set(path, [...(this.#entries.get(path) ?? []), entry]);
    }
    this.#groups = manualGroups(workspace.manual).map(({ source, files }) => ({ source, files: files.flatMap(meant) }));
    this.#rules = manualNewFileRules(workspace.manual).flatMap(({ glob, partner: written }) =>
      meant(written).map((partner): NewFileRule => ({ glob, partner, source: 'manual', strength: 1 })),
    );
  }

  /** Git's spelling of a path, or undefined when it lies outside the repository. */
  normalise(path: string, context: PathContext = {}): string | undefined {
    const isKnown = (known: string): boolean => this.generated.has(known) || this.#entries.has(known);
    // Composed and decomposed accents name two files, except on macOS.
    const isExact = process.platform !== 'darwin';
    return repositoryPath(path, context, (known) => (!isExact || known.includes('\\')) && isKnown(known));
  }

  /** Every path that the artifact names, sorted. */
  paths(): string[] {
    const grouped = this.#groups.flatMap(({ files }) => files);
    return [...new Set([...this.generated.paths(), ...this.#entries.keys(), ...grouped])].sort(compareText);
  }

  /** Strongest first. */
  partners(path: string): Partner[] {
    const partners = new Map(this.generated.partners(path).map((partner) => [partner.path, partner]));
    for (const { source, files } of this.#groups.filter(({ files }) => files.includes(path))) {
      for (const other of files.filter((file) => partners.get(file)?.source !== 'manual')) {
        partners.set(other, { ...partners.get(other), path: other, source, strength: 1, tooling: false });
      }
    }
    partners.delete(path);
    return [...partners.values()].sort((a, b) => b.strength - a.strength);
  }

  newFileRules(path: string): NewFileRule[] {
    return [...this.#rules.filter(({ glob }) => globMatcher([glob])(path)), ...this.generated.newFileRules(path)];
  }

  changeCount(path: string): number | undefined {
    return this.generated.changeCount(path);
  }

  /** The records in `manual`, then the mined ones. A record that was promoted into `manual` appears once. */
  evidence(path: string, mined: readonly Evidence[] = this.generated.evidence(path)): Evidence[] {
    const written = (this.#entries.get(path) ?? [])
      .flatMap((entry) => entry.evidence)
      .filter(
        ({ claim, command, output }) =>
          !mined.some((e) => e.claim === claim && e.command === command && e.output === output),
      );
    return [...written, ...mined];
  }

  fragility(path: string): Fragility | undefined {
    const generated = this.generated.fragility(path);
    const entries = this.#entries.get(path);
    if (!entries) return generated;
    const evidence = this.evidence(path, generated?.evidence ?? []);
    const score = entries.find((entry) => entry.score !== undefined)?.score ?? generated?.score;
    const explained = entries.find((entry) => entry.reason);
    return {
      source: explained?.source ?? generated?.source ?? 'manual',
      tier: evidence.length > 0 ? 'OBSERVED' : 'ASSERTED',
      reason: explained?.reason ?? generated?.reason ?? 'listed in manual.fragileFiles',
      ...(score !== undefined && { score }),
      evidence,
      listed: true,
    };
  }

  /** Every file that the gate holds to be fragile: the highest score first, and a person's unscored entry before all. */
  fragileFiles(): (Fragility & { path: string })[] {
    return this.paths()
      .flatMap((path) => {
        const fragility = this.fragility(path);
        return fragility ? [{ path, ...fragility }] : [];
      })
      .sort((a, b) => (b.score ?? 1) - (a.score ?? 1) || compareText(a.path, b.path));
  }
}

/** The files that change when `path` does, strongest first. */
export function partnersOf(workspace: Workspace, path: string, context: PathContext = {}): Partner[] {
  const lookup = new Lookup(workspace);
  const normal = lookup.normalise(path, context);
  return normal === undefined ? [] : lookup.partners(normal);
}
