import type { CardTemplate, MappingDraft, Proposer } from '../draft.ts';
import { chooseFacts, writeFact } from '../evidence/facts.ts';
import { has } from '../evidence/pick.ts';
import type { Field } from '../sample/profile.ts';
import type { List } from '../sample/sample.ts';
import { PAGING } from '../sample/subject.ts';
import { labelOf, named } from '../sample/words.ts';

const MAX_COLUMNS = 8;
/** Columns that the response names were asked for, so more of them are kept. */
const MAX_NAMED_COLUMNS = 20;

export const proposeDataTable: Proposer = ({ lists }) =>
  lists.flatMap((list) => {
    const { fields, items, around } = list;
    const hasHeader = fields.some(({ titlePath }) => titlePath);
    const columns = chooseFacts(fields, hasHeader ? MAX_NAMED_COLUMNS : MAX_COLUMNS, items.length);
    if (columns.length === 0) return [];
    // With no sign of paging, a list of one is as likely to be an envelope.
    const isEnvelope =
      items.length === 1 &&
      !hasHeader &&
      !list.name &&
      !has(around, PAGING, 2) &&
      !has(around, named('total|count')) &&
      !has(fields, named('id'));
    const size = Math.min(items.length, 10) * 0.002 + Math.min(columns.length, 5) * 0.004;
    const base = isEnvelope || (columns.length === 1 && list.holders.length > 0 && around.length > 2) ? 0.2 : 0.48;
    const score = hasHeader ? 0.7 + size : (base + size) * list.prominence;
    return { toolType: 'dataTable', score, list, write: (draft) => writeTable(list, columns, draft) };
  });

function writeTable(list: List, chosen: Field[], draft: MappingDraft): CardTemplate {
  const keys = new Set<string>();
  const columns = chosen.map((field, index) => {
    const wanted = field.titlePath ? '' : field.name.replace(/ (.)/g, (_, letter: string) => letter.toUpperCase());
    const key = wanted && !keys.has(wanted.toLowerCase()) ? wanted : `column${index + 1}`;
    keys.add(key.toLowerCase());
    return { key, ...writeFact(field, list, draft) };
  });
  if (chosen.some(({ titlePath }) => titlePath)) {
    draft.note('Columns are taken by their position, so the draft fits responses with the same columns.');
  }
  return {
    metadata: { title: labelOf(list.name === 'hits' ? '' : list.name) || undefined },
    uiData: {
      columns: columns.map(({ key, label, type }) => ({ key, label, type })),
      rows: { $each: list.each, ...Object.fromEntries(columns.map(({ key, value }) => [key, value])) },
      sortable: true,
    },
  };
}
