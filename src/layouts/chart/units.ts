import { warnAt } from '../../fields/reading.ts';

export interface Units {
  unit?: string | undefined;
  currency?: string | undefined;
}

/** What a series, or its values, say that they count. */
export interface SeriesUnits extends Units {
  /** Its values came as `{value, unit}`, so they are not money. */
  isMeasured?: true;
}

interface SettledUnits {
  axis: Units;
  /** By a series' index, what it counts. It is empty unless they differ, so that the axis cannot say. */
  captions: Map<number, string>;
}

const MIXED =
  "Its unit or currency is not that of the series before it. It is not converted, and each series' name says its own.";

/** Finds what the axis counts. `series` holds, by index, those that have a value. */
export function settleUnits(chart: Units, series: Map<number, SeriesUnits>): SettledUnits {
  const unitsDiffer = new Set(series.values().map(({ unit }) => unit ?? chart.unit)).size > 1;
  const settled = [...series].map(([index, own]) => {
    // A unit that all series share, such as "a month", may qualify the chart's currency.
    const isMoney = !own.isMeasured && !(own.unit && unitsDiffer);
    const currency = own.currency ?? (isMoney ? chart.currency : undefined);
    return { index, currency, unit: own.unit ?? chart.unit };
  });
  const axis: Units = settled[0] ?? chart;
  const other = settled.find((each) => !isSame('unit', each, axis) || !isSame('currency', each, axis));
  if (other) {
    warnAt(['series', other.index], MIXED);
    const captionOf = ({ currency, unit }: Units): string => [currency, unit].filter(Boolean).join(' ');
    return { axis: {}, captions: new Map(settled.map((each) => [each.index, captionOf(each)])) };
  }
  for (const key of ['unit', 'currency'] as const) {
    if (chart[key] && !isSame(key, chart, axis)) warnAt([key], 'Left out: the series name their own unit or currency.');
  }
  return { axis, captions: new Map() };
}

/** Case tells units apart, as in mW and MW, but not currencies. */
function isSame(key: keyof Units, a: Units, b: Units): boolean {
  return key === 'unit' ? a.unit === b.unit : a.currency?.toUpperCase() === b.currency?.toUpperCase();
}
