// What counts as a change. The stamp (when, by which version, at which commit), white space and key order do not.
import { isDeepStrictEqual } from 'node:util';
import { isMined } from './format.js';
import { newlineOf } from './json-spans.js';
import type { MinedSections, MinedWorkspace } from './mined-model.js';
import { renderWorkspace } from './render.js';
import type { Workspace } from './standard-model.js';
import { salvageManual } from './takeover.js';

type Generated = MinedSections['generated'];

const OWN_STAMP =
  /"generatedAt": "(?<time>[\d-]{10}T[\d:]{8}(?:\.\d{3})?Z)",\s+"by": \{"name":"workspace-miner","version":"(?<version>[\w.+-]+)"\},\s+"history": \{\s+"formatVersion": \d+,\s+"commit": (?:null|"(?<commit>[0-9a-f]{40}|[0-9a-f]{64})")/;

function stamped(
  sections: MinedSections,
  { generatedAt, by }: Pick<Generated, 'generatedAt' | 'by'>,
  commit: string | null,
): MinedSections {
  const { generated } = sections;
  const basis = generated.basisRevision !== undefined && commit !== null && { basisRevision: commit };
  const history = { ...generated.history, commit };
  return { ...sections, generated: { ...generated, generatedAt, by, ...basis, history } };
}

function isRealTime(time: string): boolean {
  return new Date(time).toJSON()?.slice(0, 19) === time.slice(0, 19);
}

/** The stored workspace, when its text is just what we would write under its stamp. It parses `manual` alone. */
export function sameText(text: string, sections: MinedSections): MinedWorkspace | undefined {
  const found = OWN_STAMP.exec(text);
  if (!found?.groups || !isRealTime(found.groups.time)) return undefined;
  // Any new commit shows in the counts, which spares rendering the rest.
  if (!text.includes(JSON.stringify(sections.generated.history.commits))) return undefined;
  const { time, version, commit = null } = found.groups;
  const manualText = salvageManual(text.slice(0, found.index));
  if (manualText === undefined) return undefined;
  const stored = stamped(sections, { generatedAt: time, by: { ...sections.generated.by, version } }, commit);
  if (renderWorkspace(stored, manualText, newlineOf(text)) !== text) return undefined;
  return { manual: JSON.parse(manualText), ...stored };
}

/** Whether a stored workspace, in any layout, says the same as the sections. */
export function sameContent(stored: Workspace, sections: MinedSections): stored is MinedWorkspace {
  if (!isMined(stored)) return false;
  if (!isDeepStrictEqual(stored.generated.history.commits, sections.generated.history.commits)) return false;
  const ours = stamped(sections, stored.generated, stored.generated.history.commit);
  return isDeepStrictEqual({ ...stored, manual: null }, JSON.parse(JSON.stringify({ ...ours, manual: null })));
}
