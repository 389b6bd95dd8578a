import { z } from 'zod';
import { defineLayout, type ViewContext } from '../../cards/layout.ts';
import { shortenTexts } from '../../cards/shorten.ts';
import { requireOneOf } from '../../fields/expected-keys.ts';
import { readMeasure, writeMeasure } from '../../fields/measure.ts';
import { countsMinorUnits, currency, inCurrency, namesCurrency, readMoney, UNCLEAR_PRICE } from '../../fields/money.ts';
import { isAbsent, item, leaveOut, list, reader } from '../../fields/reading.ts';
import { readText, text } from '../../fields/text.ts';
import { describingFields, type ItemCurrency, readValues } from '../../fields/typed-items.ts';
import { readTyped, sentValue, showTyped, type TypedValue } from '../../fields/typed-value.ts';
import { isRecord } from '../../lib/json.ts';
import type phrases from './phrases.json';

const STATE_PHRASES = { done: 'stepDone', current: 'stepCurrent', upcoming: 'stepUpcoming' } as const;
const STATES = ['done', 'current', 'upcoming'] as const;

const state = reader(
  (sent) =>
    STATES.find((name) => typeof sent === 'string' && name === sent.trim().toLowerCase()) ??
    leaveOut('is not "done", "current" or "upcoming"'),
);

const fact = requireOneOf(['label', 'value']).pipe(
  item({ label: text, value: sentValue, ...describingFields }, 'value'),
);
const step = requireOneOf(['label', 'detail']).pipe(item({ label: text, detail: text, state }, 'label'));
const summary = z
  .object({ status: text, currency, items: list(fact), steps: list(step) }, { error: 'must be an object' })
  .transform((card) => ({ ...card, items: readValues(card, readUntyped) }));

export default defineLayout({
  schema: requireOneOf(['status', 'items', 'steps']).pipe(summary),

  sharedStyles: ['value'],
  shorten: (data) => shortenTexts(data),
  view({ status, items: sentItems = [], steps: sentSteps = [] }, context: ViewContext<typeof phrases>) {
    const items = sentItems
      .map((each) => ({ label: each.label, value: each.value && showTyped(each.value, context) }))
      .filter((each) => each.label || each.value);
    const steps = sentSteps
      .filter((each) => each.label || each.detail)
      .map((each) => ({ ...each, stateName: each.state && context.t(STATE_PHRASES[each.state]) }));
    return { status, items, steps, isEmpty: !status && items.length === 0 && steps.length === 0 };
  },
});

/** Text, a yes or no, a figure with its unit, or an amount of money. */
function readUntyped(sent: unknown, { currency }: ItemCurrency): TypedValue | undefined {
  if (typeof sent === 'boolean') return readTyped(sent, 'text');
  const measure = readMeasure(sent);
  if (measure) return { type: 'text', text: writeMeasure(measure) };
  if (isRecord(sent)) {
    const amount = typeof sent.amount === 'object' ? undefined : readText(sent.amount);
    const hasCurrency = namesCurrency(sent);
    if (amount || countsMinorUnits(sent) || (hasCurrency && !isAbsent(sent.value ?? sent.price ?? sent.centAmount))) {
      const price = readMoney(sent);
      const money = price && inCurrency(price, currency);
      return money ? { type: 'money', money } : leaveOut(UNCLEAR_PRICE);
    }
  }
  const text = readText(sent);
  return text ? { type: 'text', text } : leaveOut('is not text');
}
