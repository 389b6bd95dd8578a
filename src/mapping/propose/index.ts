import { isRecord } from '../../lib/json.ts';
import { MappingDraft, type Proposal, type Proposer } from './draft.ts';
import { proposeChart } from './layouts/chart.ts';
import { proposeContactCard } from './layouts/contact-card.ts';
import { proposeDataTable } from './layouts/data-table.ts';
import { proposeDatePicker } from './layouts/date-picker.ts';
import { proposeMetrics } from './layouts/metrics.ts';
import { proposeOrder } from './layouts/order.ts';
import { proposeParallelChart } from './layouts/parallel-chart.ts';
import { proposePlaces } from './layouts/places.ts';
import { proposeProductDetail } from './layouts/product-detail.ts';
import { proposeProductList } from './layouts/product-list.ts';
import { proposeSearchResults } from './layouts/search-results.ts';
import { proposeSummary } from './layouts/summary.ts';
import { proposeTimeline } from './layouts/timeline.ts';
import { notesOn } from './notes.ts';
import { upToFirstItem } from './sample/paths.ts';
import { readSample } from './sample/sample.ts';

interface ProposedMapping {
  mapping: object;
  /** What the sample could not settle, and what was left out, as whole sentences. */
  notes: string[];
}

/** Of two proposals with the same score, the earlier wins. */
const PROPOSERS: Proposer[] = [
  proposeOrder,
  proposeProductList,
  proposeProductDetail,
  proposeDatePicker,
  proposeTimeline,
  proposeParallelChart,
  proposeChart,
  proposePlaces,
  proposeContactCard,
  proposeSearchResults,
  proposeDataTable,
  proposeMetrics,
  proposeSummary,
];

const NOTHING_TO_SHOW: Proposal = {
  toolType: 'summary',
  score: 0,
  write(draft) {
    draft.note('The sample has no value to show. Use a response that has some.');
    return { uiData: {} };
  },
};

/** The first draft of a mapping, from one parsed response of a tool. */
export function proposeMapping(response: unknown): ProposedMapping {
  const sample = readSample(response);
  const best = PROPOSERS.flatMap((propose) => propose(sample)).reduce(
    (leader, proposal) => (proposal.score > leader.score ? proposal : leader),
    NOTHING_TO_SHOW,
  );
  const draft = new MappingDraft();
  const card = withoutBlanks(best.write(draft)) as object | undefined;
  // A draft that goes through the only item of a list draws nothing where that list is empty.
  const $if = upToFirstItem(best.list?.path ?? sample.subject?.path ?? '');
  return { mapping: { ...($if && { $if }), toolType: best.toolType, ...card }, notes: notesOn(sample, best, draft) };
}

/** Drops the keys for which no field was found, and the objects and lists that are then empty. */
function withoutBlanks(template: unknown): unknown {
  if (Array.isArray(template)) return template.length > 0 ? template.map(withoutBlanks) : undefined;
  if (!isRecord(template)) return template;
  const entries = Object.entries(template)
    .map(([key, value]) => [key, withoutBlanks(value)])
    .filter(([, value]) => value !== undefined);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}
