export const KINDS = ['line', 'area', 'bar', 'pie'] as const;
export const X_TYPES = ['category', 'time', 'number'] as const;

/** `null` is a gap. `undefined` is an x that only other series have, which a line passes over. */
export type Value = number | null | undefined;

export interface Series {
  name: string | undefined;
  /** One for each row. */
  values: Value[];
}

/** One x of a chart. */
export interface Row {
  /** A category's index, a number, or milliseconds since 1970. */
  x: number;
  /** A category's name. */
  label?: string | undefined;
  /** A time that names no zone, counted as if it were UTC. */
  isWallClock?: boolean;
}

/** A chart as it was read, the same for every viewer. Rows are in the order of their x. */
export interface Chart {
  kind: (typeof KINDS)[number];
  stacked: boolean;
  unit: string | undefined;
  currency: string | undefined;
  xType: (typeof X_TYPES)[number];
  rows: Row[];
  series: Series[];
}

/** Puts rows in the order of their x, and each series' values with them. */
export function sortRows(rows: Row[], series: Series[]): Pick<Chart, 'rows' | 'series'> {
  if (rows.every((row, index) => row.x >= (rows[index - 1] ?? row).x)) return { rows, series };
  const order = rows.map((row, index) => ({ row, index })).sort((a, b) => a.row.x - b.row.x);
  return {
    rows: order.map(({ row }) => row),
    series: series.map((each) =>
      each.values ? { ...each, values: order.map(({ index }) => each.values[index]) } : each,
    ),
  };
}

/** Hues and patterns repeat at different rates, so no two series have both in common. */
export function seriesClasses(index: number): string {
  return `cc-chart-hue-${index % 7} cc-chart-pattern-${index % 6}`;
}
