// Keeps the artifact within its size budget, by making the cuts of cuts.ts until it fits.
import { counted } from '../model/text.js';
import type { FileRecord, Losses, MinedSections, StoredEvidence, StoredPartner } from '../workspace/mined-model.js';
import { renderedBytes } from '../workspace/render.js';
import { type Cut, type Detail, TIER } from './cuts.js';

/** The rest is for a small `manual`. */
const MINED_SHARE = 0.99;
/** For what is added after the cuts: the warning, the losses and the accuracy. */
const RESERVED_BYTES = 700;
/** Past this share of the budget, dormant files are trimmed: the file is read and reviewed, so smaller is better. */
const LEAN_SHARE = 0.7;
/** Trimming stops here, so that the files in use keep their three strongest partners. */
const LEAST_TRIMMED_STALENESS = 250;
/** The indent, the colon, the comma and the newline around a record. */
const LINE_BYTES = 10;
/** The indent, the comma and the newline around an entry of a list. */
const ENTRY_BYTES = 8;

type Generated = MinedSections['generated'];

interface Line {
  path: string;
  /** Used commits since the file's last. */
  idle: number;
  record: FileRecord;
  /** Undefined once the file has left the index. */
  detail: Detail<StoredPartner, StoredEvidence> | undefined;
  isCut: boolean;
  bytes: number;
}

/** Things to give up, the stalest first. */
interface Queue {
  tier: number;
  isTrim?: true;
  /** Of the next one; -1 when none is left. */
  staleness(): number;
  /** Gives the next one up, and returns the bytes saved. */
  take(): number;
}

function bytesOf(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value));
}

function recordOf({ record, detail, isCut }: Line): FileRecord {
  const { partners = [], evidence = [] } = detail ?? {};
  const { fragility, changeCount, revertCount, aiModificationCount, humanModificationCount, incidentCount, usedCount } =
    record;
  const result: FileRecord = { fragility, changeCount, revertCount, aiModificationCount, humanModificationCount };
  if (incidentCount !== undefined) result.incidentCount = incidentCount;
  if (partners.length > 0 && usedCount !== undefined) result.usedCount = usedCount;
  if (partners.length > 0) result.partners = partners as StoredPartner[];
  if (evidence.length > 0) result.evidence = evidence as StoredEvidence[];
  if (isCut) result.cut = true;
  return result;
}

/** The usual cut leaves some partners, and is measured without the rest of the record. Zero for any other. */
function bytesOfLostPartners(before: Detail, { partners }: Detail): number {
  if (partners.length === 0 || partners === before.partners) return 0;
  // Each goes with a comma, and the list has two brackets and one comma less.
  return bytesOf(before.partners.filter((partner) => !partners.includes(partner))) - 1;
}

function fileQueue({ tier, worth, isTrim, apply }: Cut, idlestFirst: readonly Line[]): Queue {
  let next = 0;
  return {
    tier,
    isTrim,
    staleness: () => (next < idlestFirst.length ? idlestFirst[next].idle / worth : -1),
    take() {
      const line = idlestFirst[next++];
      const { path, detail, bytes, isCut } = line;
      line.detail = detail && apply(detail, path);
      if (line.detail === detail) return 0;
      // A record with nothing left must not read like one that never had anything.
      line.isCut ||= !isTrim || (line.detail?.partners.length === 0 && line.detail.evidence.length === 0);
      const lostPartners = isCut === line.isCut && detail && line.detail && bytesOfLostPartners(detail, line.detail);
      if (lostPartners) line.bytes -= lostPartners;
      else line.bytes = line.detail ? bytesOf(path) + bytesOf(recordOf(line)) + LINE_BYTES : 0;
      return bytes - line.bytes;
    },
  };
}

/** Shortens a list from its end. The further down an entry stands, the staler it is. */
function listQueue(list: unknown[], tier: number, worth: number): Queue {
  return {
    tier,
    staleness: () => (list.length > 0 ? list.length / worth : -1),
    take: () => bytesOf(list.pop()) + ENTRY_BYTES,
  };
}

/** Takes from the queues, tier by tier and the stalest first, until enough is saved or none is stale enough. */
function save(bytes: number, queues: readonly Queue[], leastStaleness: number): { saved: number; hasCut: boolean } {
  const result: ReturnType<typeof save> = { saved: 0, hasCut: false };
  for (const tier of Object.values(TIER)) {
    const own = queues.filter((queue) => queue.tier === tier);
    while (own.length > 0 && result.saved < bytes) {
      const stalest = own.reduce((a, b) => (b.staleness() > a.staleness() ? b : a));
      if (stalest.staleness() < leastStaleness) break;
      const saved = stalest.take();
      if (saved !== 0) Object.assign(result, { saved: result.saved + saved, hasCut: true });
    }
  }
  return result;
}

function lossesOf(before: Generated, after: Generated, lines: readonly Line[], alarms: number): Losses {
  const sum = (lost: (line: Line) => number): number => lines.reduce((total, line) => total + lost(line), 0);
  const entries = ({ coChange, fragility, topology }: Generated): number =>
    coChange.length + fragility.length + topology.packages.length;
  const all: Required<Losses> = {
    partners: sum(({ record, detail }) => (record.partners?.length ?? 0) - (detail?.partners.length ?? 0)),
    evidence: sum(({ record, detail }) => (record.evidence?.length ?? 0) - (detail?.evidence.length ?? 0)),
    listEntries: entries(before) - entries(after),
    files: sum(({ detail }) => Number(!detail)),
    alarmingFiles: alarms,
    rules: (before.newFileRules?.length ?? 0) - (after.newFileRules?.length ?? 0),
  };
  return Object.fromEntries(Object.entries(all).filter(([, count]) => count > 0));
}

function warningOf({ partners, evidence, listEntries, files, alarmingFiles, rules }: Losses, maxBytes: number): string {
  const lost = [
    partners && counted(partners, 'partner'),
    evidence && counted(evidence, 'evidence record'),
    listEntries && `${counted(listEntries, 'entry', 'entries')} of the lists`,
    files && `the records of ${counted(files, 'file')}`,
    rules && `${counted(rules, 'rule')} for new files`,
  ].filter(Boolean);
  const gate = alarmingFiles
    ? `The gate has lost the warnings or denials of ${counted(alarmingFiles, 'file')}.`
    : 'Every file keeps the partners and the evidence on which it warns or denies.';
  return `To keep within the size budget of ${counted(maxBytes, 'byte')}, the artifact leaves out ${lost.join(', ')}, the most dormant first. ${gate} Raise "maxBytes", or "exclude" files.`;
}

/** `idle` has the used commits since the last of each indexed file. */
export function fitBudget(
  sections: MinedSections,
  idle: ReadonlyMap<string, number>,
  cuts: readonly Cut[],
  maxBytes: number,
): MinedSections {
  const { generated: whole } = sections;
  const lines = [...idle].map(([path, commits]): Line => {
    const record = whole.fileIndex[path];
    const { partners = [], evidence = [] } = record;
    const bytes = bytesOf(path) + bytesOf(record) + LINE_BYTES;
    return { path, idle: commits, record, detail: { partners, evidence }, isCut: false, bytes };
  });
  const rest = renderedBytes({ ...sections, generated: { ...whole, fileIndex: {} } });
  const size = lines.reduce((sum, { bytes }) => sum + bytes, rest);
  const excessOver = (share: number): number => size + RESERVED_BYTES - Math.floor(maxBytes * share);
  if (excessOver(LEAN_SHARE) <= 0) return sections;

  const idlestFirst = lines.toSorted((a, b) => b.idle - a.idle);
  const ofFiles = cuts.map((cut) => fileQueue(cut, idlestFirst));
  const trims = ofFiles.filter(({ isTrim }) => isTrim);
  const trimmed = save(excessOver(LEAN_SHARE), trims, LEAST_TRIMMED_STALENESS);

  const [coChange, fragility, packages] = [[...whole.coChange], [...whole.fragility], [...whole.topology.packages]];
  const rules = (whole.newFileRules ?? []).toSorted((a, b) => b.strength - a.strength);
  const ofLists = [
    listQueue(coChange, TIER.spare, 1),
    listQueue(fragility, TIER.spare, 1),
    listQueue(packages, TIER.spare, 8),
  ];
  const queues = [...ofFiles, ...ofLists, listQueue(rules, TIER.rules, 1)];
  const quiet = queues.filter(({ tier }) => tier < TIER.warnings);
  const cut = save(excessOver(MINED_SHARE) - trimmed.saved, quiet, 0);
  const indexed = lines.filter(({ detail }) => detail).length;
  const alarming = save(excessOver(MINED_SHARE) - trimmed.saved - cut.saved, queues, 0);
  const deepest = [alarming, cut, trimmed].find(({ hasCut }) => hasCut);
  if (!deepest) return sections;

  const kept = lines.filter(({ detail }) => detail);
  const generated: Generated = {
    ...whole,
    topology: { ...whole.topology, packages },
    coChange,
    newFileRules: whole.newFileRules?.filter((rule) => rules.includes(rule)),
    fragility,
    fileIndex: Object.fromEntries(kept.map((line) => [line.path, recordOf(line)])),
  };
  const losses = lossesOf(whole, generated, lines, indexed - kept.length);
  generated.history = { ...whole.history, allFilesIndexed: kept.length === lines.length, cut: losses };
  if (deepest !== trimmed) generated.warnings = [...whole.warnings, warningOf(losses, maxBytes)];
  return { ...sections, generated };
}
