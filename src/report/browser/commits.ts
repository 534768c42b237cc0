import type { ReportCommit } from '../report-model.js';
import { element } from './dom.js';

/** The id, the day and the subject, after an optional word about the commit. */
export function commitLine({ id, date, subject }: ReportCommit, word?: string): HTMLElement {
  const lead = word !== undefined && element('strong', {}, `${word} `);
  return element('p', { class: 'commit' }, lead, element('code', {}, id), ` ${date} `, element('bdi', {}, subject));
}
