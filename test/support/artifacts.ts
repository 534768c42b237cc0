// Artifacts built by hand, for tests of the reading side.
export const REVERT = {
  kind: 'revert',
  date: '2025-03-02',
  claim: '2025-03-02: reverted',
  command: 'git log',
  output: 'x',
};

export function minedFile(fields = {}) {
  return {
    fragility: 0.2,
    changeCount: 12,
    revertCount: 0,
    aiModificationCount: 0,
    humanModificationCount: 12,
    ...fields,
  };
}

export function fragileFile(partners = []) {
  return minedFile({ fragility: 0.8, revertCount: 1, evidence: [REVERT], partners });
}

export function mined(fileIndex, { manual = {}, history = {} } = {}) {
  return {
    manual,
    generated: {
      specVersion: '0.4',
      generatedAt: '2025-06-01T00:00:00Z',
      by: { name: 'workspace-miner', version: '0.1.0' },
      history: {
        formatVersion: 1,
        commit: null,
        complete: true,
        allFilesIndexed: true,
        fragileSince: '2024-01-01',
        commits: { total: 12, used: 12, reverts: 1, incidents: 0, leftOut: {} },
        settings: {},
        gate: { warn: 0.4, deny: 0.6, calibrated: false },
        ...history,
      },
      warnings: [],
      frameworkManifest: [],
      topology: { type: 'single', packageCount: 0, packages: [] },
      coChange: [],
      fragility: [],
      fileIndex,
    },
    agents: {},
    health: { intelligenceState: 'OBSERVING', observationCount: 12 },
  };
}

export function foreign(manual = {}, generated = {}) {
  const stamp = { specVersion: '0.3', generatedAt: '2025-06-01T00:00:00Z', by: { name: 'other', version: '1.0.0' } };
  return { manual, generated: { ...stamp, ...generated }, agents: {}, health: {} };
}

/** Denies a change to `path` that omits `partner`. */
export function denying(path, partner, evidence = ['an outage']) {
  return foreign({ fragileFiles: [{ path, evidence }], coChangePatterns: [{ files: [path, partner] }] });
}
