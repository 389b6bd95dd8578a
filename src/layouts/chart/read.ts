import { z } from 'zod';
import { flag } from '../../fields/flag.ts';
import { currency, namesCurrency } from '../../fields/money.ts';
import { isAbsent, isLeftOut, item, kept, leaveOut, list, reader, warnAt } from '../../fields/reading.ts';
import { text, unitKeyOf } from '../../fields/text.ts';
import { isRecord } from '../../lib/json.ts';
import { type Chart, KINDS, type Row, type Series, sortRows, type Value, X_TYPES } from './chart.ts';
import { ValueReader } from './read-values.ts';
import { readXs } from './read-x.ts';
import { type SeriesUnits, settleUnits } from './units.ts';

const MAX_SERIES = 24;
const MAX_XS = 10_000;
const MAX_VALUES = 120_000;

const column = list(z.unknown(), 'maxRows');
const oneOf = <Word extends string>(key: string, words: readonly Word[]) =>
  reader((value) => {
    const word = words.find((each) => typeof value === 'string' && each === value.trim().toLowerCase());
    if (!word) warnAt([key], `Left out: it is not one of ${words.join(', ')}.`);
    return word;
  });

const sentChart = z.object(
  {
    kind: oneOf('kind', KINDS),
    stacked: flag,
    unit: text,
    currency,
    xType: oneOf('xType', X_TYPES),
    series: list(item({ name: text, unit: text, currency, values: column, points: column })),
    labels: column,
  },
  { error: 'must be an object with "series"' },
);

type Sent = z.output<typeof sentChart>;
type SentSeries = NonNullable<Sent['series']>[number];

/** A series' points, as two lists. An item that is not a point keeps its index, for warnings, and has no x. */
interface Points {
  key: 'values' | 'points';
  xs: unknown[];
  ys: unknown[];
  /** Its xs are the chart's `labels`. */
  isLabelled: boolean;
}

export const chartSchema = sentChart.transform((sent, zod) => {
  const read = readChart(sent);
  if (typeof read !== 'string') return read;
  zod.issues.push({ code: 'custom', message: read, path: ['series'], input: sent.series });
  return z.NEVER;
});

/** The chart, or why the data is not one. A field that was left out is still a placeholder here, and is passed on. */
function readChart(sent: Sent): Chart | string {
  const { series: sentSeries = [], labels = [], xType: named } = sent;
  const isForeign = sentSeries.length > 0 && !sentSeries.some((each) => each.values ?? each.points);
  if (!('series' in sent) || isForeign) return 'must be a list of objects with "values" or "points"';
  if (sentSeries.length > MAX_SERIES) return `may have at most ${MAX_SERIES} series`;

  const points = sentSeries.map((each, index) => pointsOf(each, labels, index));
  const distinct = new Map<unknown, number>();
  for (const { xs } of points)
    for (const x of xs) if (x !== undefined && !distinct.has(x)) distinct.set(x, distinct.size);
  const tooMany = `may have at most ${MAX_XS} different x and ${MAX_VALUES} values`;
  if (distinct.size > MAX_XS) return tooMany;
  const { xType, xs } = readXs([...distinct.keys()], named);
  if (named && named !== xType && xs.length > 0) warnAt(['xType'], 'No x fits it, so they are drawn as categories.');

  const rows = new Rows();
  const reading = new ValueReader(kept(sent.currency));
  const units = new Map<number, SeriesUnits>();
  const columns = points.map(({ key, xs: sentXs, ys, isLabelled }, index) => {
    const values: Value[] = [];
    const own = { unit: kept(sentSeries[index]?.unit), currency: kept(sentSeries[index]?.currency) };
    for (const [place, sentX] of sentXs.entries()) {
      if (sentX === undefined) continue;
      const x = xs[distinct.get(sentX) ?? 0];
      if (x) values[rows.indexOf(x, index)] = reading.read(ys[place], own, index, key, place);
      else if (!isLabelled) warnAt(['series', index, key, place], `Left out: its x is not a ${xType}.`);
      else if (index === 0) warnAt(['labels', place], `Left out, with its values: it is not a ${xType}.`);
    }
    if (values.some((value) => typeof value === 'number')) units.set(index, own);
    return values;
  });
  if (rows.all.length * columns.length > MAX_VALUES) return tooMany;
  const hasNoPoint = distinct.size === 0 && points.some((each) => each.xs.length > 0);
  if (units.size === 0 && (reading.hasFailed || hasNoPoint)) return 'has no point whose value is a number';

  const { axis, captions } = settleUnits({ unit: kept(sent.unit), currency: reading.currency }, units);
  const series = sentSeries.map((each, index) => {
    const isSeries = each.values ?? each.points ?? each.name;
    if (!isSeries) return leaveOut('has no "values" or "points"');
    const { name, unit, currency } = each;
    return { name: withCaption(name, captions.get(index)), unit, currency, values: columns[index] };
  }) as Series[];
  return {
    kind: kindOf(sent.kind, rows.all, columns) ?? 'line',
    stacked: sent.stacked ?? false,
    unit: axis.unit ?? (isLeftOut(sent.unit) ? sent.unit : undefined),
    currency: axis.currency ?? (isLeftOut(sent.currency) ? sent.currency : undefined),
    xType,
    ...(xType === 'category' ? { rows: rows.all, series } : sortRows(rows.all, series)),
  };
}

function withCaption(name: string | undefined, caption: string | undefined): string | undefined {
  if (!caption) return name;
  return kept(name) ? `${name} (${caption})` : caption;
}

/** A unit or a currency beside a point's `y` is part of its value. */
function yOf(point: Record<string, unknown>): unknown {
  const y = point.y ?? point.Y;
  const isDescribed = !isAbsent(y) && !isRecord(y) && (namesCurrency(point) || unitKeyOf(point));
  return isDescribed ? { ...point, amount: y, value: y } : y;
}

function pointsOf({ values = [], points = [] }: SentSeries, labels: unknown[], index: number): Points {
  const key = points.length > 0 ? 'points' : 'values';
  if (points.length > 0 && values.length > 0) warnAt(['series', index, 'values'], 'Left out: "points" is sent too.');
  // Prometheus calls its pairs `values`.
  if (key === 'points' || values.some((value) => Array.isArray(value) || (isRecord(value) && 'x' in value))) {
    const pairs = (key === 'points' ? points : values).map((point, place): unknown[] => {
      const pair = isRecord(point) ? [point.x ?? point.X, yOf(point)] : point;
      const isPoint = Array.isArray(pair) && !isAbsent(pair[0]);
      if (!isPoint) warnAt(['series', index, key, place], 'Left out: it is not [x, y] or {x, y}.');
      return isPoint ? pair : [];
    });
    return { key, xs: pairs.map(([x]) => x), ys: pairs.map(([, y]) => y), isLabelled: false };
  }
  if (labels.length > 0 && values.length > 0 && values.length !== labels.length) {
    warnAt(['series', index, key], `There are ${values.length} values for ${labels.length} labels.`);
  }
  const xs = values.map((_, place) => (place < labels.length ? labels[place] : place + 1));
  return { key, xs, ys: values, isLabelled: true };
}

/** A pie shows the parts of one whole. Anything else is clearer as bars. */
function kindOf(kind: Sent['kind'], rows: Row[], columns: Value[][]): Sent['kind'] {
  if (kind !== 'pie') return kind;
  const isOneWhole = columns.length <= 1 || rows.length <= 1;
  if (isOneWhole && !columns.some((values) => values.some((value) => (value ?? 0) < 0))) return kind;
  warnAt(['kind'], 'A pie needs one series with no negative value, so bars are drawn.');
  return 'bar';
}

/** The rows that series share. An x that one series repeats gets another row, so that no value is lost. */
class Rows {
  readonly all: Row[] = [];
  readonly #byX = new Map<number, { indexes: number[]; series: number; used: number }>();

  indexOf(row: Row, series: number): number {
    let known = this.#byX.get(row.x);
    if (!known) {
      known = { indexes: [], series, used: 0 };
      this.#byX.set(row.x, known);
    }
    if (known.series !== series) known.used = 0;
    known.series = series;
    const index = known.indexes[known.used] ?? this.all.push(row) - 1;
    known.indexes[known.used++] = index;
    return index;
  }
}
