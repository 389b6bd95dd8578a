import type { Proposer } from '../draft.ts';
import { chooseFacts, writeFact } from '../evidence/facts.ts';
import { pick, without } from '../evidence/pick.ts';
import { TITLE } from '../evidence/roles.ts';

const MAX_ITEMS = 16;

export const proposeSummary: Proposer = ({ subject, whole }) => {
  const { fields } = subject ?? whole;
  const facts = chooseFacts(fields, MAX_ITEMS, 1);
  if (facts.length === 0) return [];
  const title =
    facts.length > 1
      ? pick(
          facts.filter(({ depth }) => depth <= 1),
          TITLE,
        )
      : undefined;
  return [
    {
      toolType: 'summary',
      score: subject ? 0.3 : 0.05,
      write: (draft) => ({
        metadata: { title: draft.value(title) },
        uiData: { items: without(facts, title).map((field) => writeFact(field, { fields }, draft)) },
      }),
    },
  ];
};
