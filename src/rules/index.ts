import { fragileFile } from './fragile-file.js';
import { leftoverName } from './leftover-name.js';
import { leftoverPath } from './leftover-path.js';
import { leftoverSignature } from './leftover-signature.js';
import { leftoverText } from './leftover-text.js';
import { leftoverTwin } from './leftover-twin.js';
import { leftoverValue } from './leftover-value.js';
import { missingCompanion } from './missing-companion.js';
import { missingEntry } from './missing-entry.js';
import { missingExport } from './missing-export.js';
import { missingNote } from './missing-note.js';
import { missingTest } from './missing-test.js';
import { newFileRule } from './new-file-rule.js';
import { omittedPartner } from './omitted-partner.js';
import { staleLockfile } from './stale-lockfile.js';
import { syncComment } from './sync-comment.js';

/** When several ask for one file, the first of them speaks. So facts come before habits. */
export const RULES = [
  fragileFile,
  leftoverPath,
  leftoverName,
  leftoverSignature,
  missingExport,
  staleLockfile,
  leftoverValue,
  leftoverText,
  leftoverTwin,
  syncComment,
  missingEntry,
  missingCompanion,
  missingNote,
  missingTest,
  newFileRule,
  omittedPartner,
];
