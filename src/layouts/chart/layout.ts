import { defineLayout, type ViewContext } from '../../cards/layout.ts';
import { cutText } from '../../cards/shorten.ts';
import { type Chart, seriesClasses } from './chart.ts';
import type phrases from './phrases.json';
import { sharesOf } from './pie.ts';
import { plotOf } from './plot.ts';
import { chartSchema } from './read.ts';
import { tableOf } from './table.ts';
import { onViewersClock } from './times.ts';
import { rowNamer } from './x-axis.ts';

const LONGEST_NAME = 120;
const LONGEST_UNIT = 24;

export default defineLayout({
  schema: chartSchema,
  script: 'chart',
  shorten,
  view: (data, context: ViewContext<typeof phrases>) => {
    if (!data.series.some(({ values }) => values.some((value) => typeof value === 'number'))) return { isEmpty: true };
    const { locale, t } = context;
    const { chart, zone } = onViewersClock(data, context.timeZone);
    const { kind, rows, series } = chart;
    const nameOf = rowNamer(chart, zone, locale);
    const legend = series.map(({ name }, index) => ({
      name: name ?? (series.length > 1 ? t('chartSeries', { number: index + 1 }) : t('chartValue')),
      look: seriesClasses(index),
    }));
    const shared = { legend, table: tableOf(chart, nameOf, context) };
    if (kind === 'pie') {
      const shares =
        series.length > 1
          ? legend.map(({ name }, index) => ({ name, value: series[index]?.values[0] ?? null }))
          : rows.map((_, row) => ({ name: nameOf(row), value: series[0]?.values[row] ?? null }));
      return { ...shared, shares: sharesOf(shares, t('chartOther'), chart, locale) };
    }
    return {
      ...shared,
      hasLegend: series.length > 1 || series[0]?.name !== undefined,
      summary: t('chartSummary', { first: nameOf(0), last: nameOf(rows.length - 1) }),
      plot: plotOf(chart, { zone, locale, nameOf, hasStops: context.controls?.htmx === true }),
    };
  },
});

/** Names and the unit are repeated beside many values, so each has a short limit. */
function shorten(chart: Chart): Chart | undefined {
  const { unit, rows, series } = chart;
  const isLong = (name = ''): boolean => name.length > LONGEST_NAME;
  const hasLongName = rows.some(({ label }) => isLong(label)) || series.some(({ name }) => isLong(name));
  if (!hasLongName && (unit ?? '').length <= LONGEST_UNIT) return undefined;
  return {
    ...chart,
    unit: unit && cutText(unit, LONGEST_UNIT),
    rows: rows.map((row) => ({ ...row, label: row.label && cutText(row.label, LONGEST_NAME) })),
    series: series.map((each) => ({ ...each, name: each.name && cutText(each.name, LONGEST_NAME) })),
  };
}
