import * as z from 'zod/mini';

const text = z.string().check(z.minLength(1), z.maxLength(1000));
const texts = z.array(text).check(z.maxLength(1000));
const share = z.number().check(z.minimum(0), z.maximum(1));

function setting<T extends z.ZodMiniType>(type: T, description: string): z.ZodMiniOptional<T> {
  return z.optional(type).check(z.describe(description));
}

const generator = z.strictObject({
  name: text,
  command: z
    .union([text, texts.check(z.minLength(1))])
    .check(z.describe('A shell line, or a program and its arguments.')),
  outputs: texts.check(z.minLength(1), z.describe('Files, folders or globs that it writes, from the repository root.')),
  cwd: setting(text, 'The folder it runs in, from the repository root.'),
});

const syncedBlock = z.strictObject({
  block: text.check(z.describe('The name in the markers around the block.')),
  source: text.check(z.describe('The file that holds the original, from the repository root.')),
  targets: texts.check(z.minLength(1), z.describe('Files or checkouts that get a copy.')),
});

export const settingsModel = z.strictObject({
  $schema: z.optional(z.string()),
  formatVersion: setting(z.literal(1), 'The version of this file format. A file without it is version 1.'),
  include: setting(texts, 'Globs of the files to mine. Default: all.'),
  exclude: setting(texts, 'Globs of the files to leave out.'),
  generated: setting(texts, 'Globs of generated files, besides those marked linguist-generated in .gitattributes.'),
  bots: setting(texts, 'Names or addresses of further bots; * matches any text.'),
  notBots: setting(texts, 'Names or addresses of accounts that look like bots, but whose commits are to be mined.'),
  agents: setting(texts, 'Names or addresses of further AI agents, as authors or in trailers; * matches any text.'),
  revertPatterns: setting(texts, 'Regular expressions that mark a commit message as a revert, in any letter case.'),
  incidentPatterns: setting(
    texts,
    'Regular expressions that mark a commit message as an incident, in any letter case.',
  ),
  incidentsFile: setting(text, 'A CSV or JSON export of incidents. Default: .agents/incidents.csv or .json.'),
  incidentTitles: setting(z.boolean(), "Copy the export's titles into the artifact. Default: false."),
  repositories: setting(texts, "This repository's addresses, for links in the export. Default: origin and upstream."),
  maxCommitFiles: setting(z.int().check(z.minimum(2), z.maximum(1000)), 'Larger commits are left out of co-change.'),
  since: setting(text, 'Leave out commits made before this date.'),
  maxBytes: setting(z.int().check(z.minimum(10_000), z.maximum(50_000_000)), 'The size budget of the artifact.'),
  fragileDays: setting(
    z.int().check(z.minimum(1), z.maximum(36_500)),
    'How long a revert or incident keeps a file fragile.',
  ),
  denyBudget: setting(share, 'The share of real commits that the gate may deny.'),
  alarmBudget: setting(share, 'The share of real commits that the gate may interrupt with a warning or a denial.'),
  rules: setting(z.record(text, z.enum(['off', 'annotate', 'warn', 'deny'])), "Each rule's severity, by its code."),
  warnOnFragile: setting(z.boolean(), 'Warn whenever a file with a recent revert or incident changes.'),
  warnThreshold: setting(share, 'Also warn of any related file whose score reaches this. Default: none.'),
  askAtStop: setting(z.boolean(), 'Ask an agent once, when it stops, about what its change lacks. Default: true.'),
  planAtPrompt: setting(z.boolean(), "Give an agent a short plan with the person's prompt. Default: true."),
  coChangeForm: setting(z.enum(['observation', 'legacy']), 'Retired: it has no effect.'),
  silence: setting(z.array(texts.check(z.length(2))), 'Pairs of paths for which the gate never raises an alarm.'),
  frame: setting(
    z.union([z.boolean(), text]),
    'Show agents the provenance frame: true for .agents/frame.md, or a path.',
  ),
  generators: setting(z.array(generator), 'Generators for `drift`. Their outputs count as generated files.'),
  sync: setting(z.array(syncedBlock), 'Marked blocks for `sync`.'),
});

export type WrittenSettings = z.infer<typeof settingsModel>;
