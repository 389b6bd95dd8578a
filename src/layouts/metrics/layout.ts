import { z } from 'zod';
import { defineLayout, type ViewContext } from '../../cards/layout.ts';
import { shortenTexts } from '../../cards/shorten.ts';
import { requireOneOf } from '../../fields/expected-keys.ts';
import { readMeasure } from '../../fields/measure.ts';
import { readMinorUnits } from '../../fields/minor-units.ts';
import { currency, namesCurrency } from '../../fields/money.ts';
import { isAbsent, item, kept, leaveOut, list, reader } from '../../fields/reading.ts';
import { readText, text } from '../../fields/text.ts';
import { describingFields, type ItemCurrency, readValues } from '../../fields/typed-items.ts';
import { formatTyped, readTyped, sentValue, showTyped, type TypedValue } from '../../fields/typed-value.ts';
import { isRecord } from '../../lib/json.ts';
import { memoize } from '../../lib/memoize.ts';
import type phrases from './phrases.json';
import { sparklineOf, trend } from './sparkline.ts';

type Context = ViewContext<typeof phrases>;
type Direction = 'up' | 'down';

const DIRECTIONS: Direction[] = ['up', 'down'];
const PLAIN_DECIMAL = /^-?(?:0|[1-9]\d*)(?:\.\d+)?$/;
/** A small change keeps two digits, so that it never reads as zero beside an arrow. */
const CHANGE_DIGITS = {
  maximumFractionDigits: 2,
  maximumSignificantDigits: 2,
  roundingPriority: 'morePrecision',
} as const;

const changeFormat = memoize(
  (locale: string) =>
    new Intl.NumberFormat(locale, { style: 'unit', unit: 'percent', signDisplay: 'exceptZero', ...CHANGE_DIGITS }),
);

const change = reader((sent) => {
  const read = readTyped(sent, 'percent');
  return read?.type === 'percent' ? read.number : leaveOut('is not a percentage');
});

const good = reader(
  (sent) =>
    DIRECTIONS.find((name) => typeof sent === 'string' && name === sent.trim().toLowerCase()) ??
    leaveOut('is neither "up" nor "down"'),
);

const metric = requireOneOf(['value', 'change', 'trend'], ['label', 'value']).pipe(
  item({ label: text, value: sentValue, ...describingFields, change, good, trend }, 'value'),
);

type Metric = NonNullable<z.output<typeof metric>>;

export default defineLayout({
  schema: requireOneOf(['items']).pipe(
    z.object({ currency, items: list(metric) }, { error: 'must be an object with "items"' }).transform((card) => ({
      ...card,
      items: readValues({ ...card, items: card.items?.map(withUnitBeside) }, readUntyped),
    })),
  ),
  sharedStyles: ['value'],
  shorten: (data) => shortenTexts(data),
  view: ({ items }, context: Context) => ({
    items: items
      .filter((each) => each.label || each.value || each.trend || each.change !== undefined)
      .map((each) => ({
        label: each.label,
        value: each.value && showTyped({ ...each.value, unit: undefined }, context),
        unit: each.value && each.unit,
        change: each.change === undefined ? undefined : changeView(each.change, each.good, context),
        trend: each.trend && trendView(each.trend, context),
      })),
  }),
});

/** The unit of `{value, unit}` is drawn as the metric's own is, smaller than the figure. */
function withUnitBeside(sent: Metric): Metric {
  const measure = readMeasure(sent.value);
  if (!measure || sent.type === 'money') return sent;
  const units = new Set([measure.unit, kept(sent.unit)]);
  if (sent.type === 'percent') units.delete('%');
  const unit = [...units].filter(Boolean).join(' ');
  return { ...sent, value: measure.figure, unit, currency: undefined };
}

/** Whether an object holds a `value` and nothing that makes it money. */
function isWrappedValue(sent: unknown): sent is Record<string, unknown> {
  if (!isRecord(sent) || isAbsent(sent.value)) return false;
  return isAbsent(sent.amount) && !namesCurrency(sent) && !readMinorUnits(sent);
}

/** With no `type`, a value is money if it has a currency of its own, else a number, else text. */
function readUntyped(sent: unknown, { currency, isOwn }: ItemCurrency): TypedValue | undefined {
  if (!isOwn && isWrappedValue(sent)) {
    const formatted = readText(sent.formatted ?? sent.formattedValue);
    return readUntyped(formatted ?? sent.value, { currency, isOwn });
  }
  const isNumber = typeof sent === 'number' || (typeof sent === 'string' && PLAIN_DECIMAL.test(sent));
  const likely = isOwn || isRecord(sent) ? 'money' : isNumber ? 'number' : 'text';
  const read = readTyped(sent, likely, { currency });
  const value = read?.misfit ? readTyped(sent, 'text') : read;
  return value?.misfit ? leaveOut('is not a figure, a price in a clear currency, or text') : value;
}

function changeView(percent: number, goodWay: Direction | undefined, { locale, t }: Context): object {
  const direction = percent > 0 ? 'up' : percent < 0 ? 'down' : 'flat';
  const verdict = goodWay && direction !== 'flat' ? (direction === goodWay ? 'better' : 'worse') : undefined;
  return {
    text: changeFormat(locale).format(percent),
    direction,
    verdict,
    verdictName: verdict && t(verdict === 'better' ? 'changeBetter' : 'changeWorse'),
  };
}

function trendView(points: NonNullable<z.output<typeof trend>>, context: Context): object {
  const shown = (index: number): string => formatTyped({ type: 'number', number: points.at(index)?.y ?? 0 }, context);
  return { ...sparklineOf(points), label: context.t('trendFromTo', { first: shown(0), last: shown(-1) }) };
}
