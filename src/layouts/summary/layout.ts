import { z } from 'zod';
import { defineLayout, type ViewContext } from '../../cards/layout.ts';
import { shortenTexts } from '../../cards/shorten.ts';
import { namesCents } from '../../fields/minor-units.ts';
import { formatMoney, MONEY_KEYS, type Money, readPrice } from '../../fields/money.ts';
import { isAbsent, item, leaveOut, list, reader } from '../../fields/reading.ts';
import { readText, text } from '../../fields/text.ts';
import { isRecord } from '../../lib/json.ts';
import type phrases from './phrases.json';

const STATE_PHRASES = { done: 'stepDone', current: 'stepCurrent', upcoming: 'stepUpcoming' } as const;
const STATES = ['done', 'current', 'upcoming'] as const;

const state = reader(
  (sent) =>
    STATES.find((name) => typeof sent === 'string' && name === sent.trim().toLowerCase()) ??
    leaveOut('is not "done", "current" or "upcoming"'),
);

/** Text, a yes or no, or an amount of money. */
const value = reader((sent): string | boolean | Money | undefined => {
  if (typeof sent === 'boolean') return sent;
  if (isRecord(sent)) {
    const amount = typeof sent.amount === 'object' ? undefined : readText(sent.amount);
    const hasCurrency = !isAbsent(sent.currency ?? sent.currencyCode ?? sent.currency_code ?? sent.priceCurrency);
    const unit = hasCurrency || namesCents(sent.unit) ? undefined : readText(sent.unit);
    if (amount && unit) return `${amount} ${unit}`;
    if (amount || (hasCurrency && !isAbsent(sent.value ?? sent.price ?? sent.centAmount))) return readPrice(sent);
  }
  return readText(sent) ?? leaveOut('is not text');
}, MONEY_KEYS);

const fact = requireOneOf(['label', 'value']).pipe(item({ label: text, value }, 'value'));
const step = requireOneOf(['label', 'detail']).pipe(item({ label: text, detail: text, state }, 'label'));
const summary = z.object({ status: text, items: list(fact), steps: list(step) }, { error: 'must be an object' });

export default defineLayout({
  schema: requireOneOf(['status', 'items', 'steps']).pipe(summary),

  shorten: (data) => shortenTexts(data),
  view({ status, items: sentItems = [], steps: sentSteps = [] }, context: ViewContext<typeof phrases>) {
    const items = sentItems
      .map((each) => ({ label: each.label, value: formatValue(each.value, context) }))
      .filter((each) => each.label || each.value);
    const steps = sentSteps
      .filter((each) => each.label || each.detail)
      .map((each) => ({ ...each, stateName: each.state && context.t(STATE_PHRASES[each.state]) }));
    return { status, items, steps, isEmpty: !status && items.length === 0 && steps.length === 0 };
  },
});

/** Tools may use this layout's name for another shape. Refusing it gets them the generic view, not an empty card. */
function requireOneOf(keys: string[]): z.ZodType<unknown, unknown> {
  const hasExpectedShape = (sent: unknown): boolean =>
    !isRecord(sent) ||
    keys.some((key) => !isAbsent(sent[key])) ||
    Object.values(sent).every(isAbsent) ||
    keys.every((key) => key in sent);
  return z.unknown().refine(hasExpectedShape, `must have one of ${keys.map((key) => `"${key}"`).join(', ')}`);
}

function formatValue(
  sent: z.output<typeof value>,
  { t, currency, locale }: ViewContext<typeof phrases>,
): string | undefined {
  if (typeof sent === 'boolean') return t(sent ? 'yes' : 'no');
  return typeof sent === 'object' ? formatMoney(sent, currency, locale) : sent;
}
