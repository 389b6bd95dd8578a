import type { Proposer } from '../draft.ts';
import { chooseFacts, writeFact } from '../evidence/facts.ts';
import { unitOf } from '../evidence/measures.ts';
import { isCurrency } from '../evidence/money.ts';
import type { Field } from '../sample/profile.ts';
import { mentioning } from '../sample/words.ts';

const MAX_FIGURES = 8;
const CHANGE = / (?:(?:percent|pct) change|(?:change|growth|delta) (?:percent|percentage|pct))$/;

/** A record that is a few figures and nothing else. */
export const proposeMetrics: Proposer = ({ subject }) => {
  const fields = subject?.fields ?? [];
  const facts = chooseFacts(fields, fields.length, 1).filter(
    (field) => !isCurrency(field) && !mentioning('unit').test(field.name) && !CHANGE.test(field.name),
  );
  const isFigure = ({ kind, list, isFirstOfMany }: Field): boolean => kind === 'number' && !list && !isFirstOfMany;
  if (facts.length < 2 || facts.length > MAX_FIGURES || !facts.every(isFigure)) return [];
  const changeOf = ({ name }: Field): Field | undefined =>
    fields.find((other) => CHANGE.test(other.name) && other.name.replace(CHANGE, '') === name);
  return [
    {
      toolType: 'metrics',
      score: 0.35,
      write: (draft) => ({
        uiData: {
          items: facts.map((field) => ({
            ...writeFact(field, { fields }, draft),
            unit: draft.value(unitOf(field, fields)),
            change: draft.value(changeOf(field)),
          })),
        },
      }),
    },
  ];
};
