import type { ViewContext } from '../../cards/layout.ts';
import type { Chart } from './chart.ts';
import { formatValue } from './numbers.ts';
import type phrases from './phrases.json';

const PAGE_ROWS = 12;
/** The most that is drawn where there are no controls, and so no pages. */
const MAX_CELLS = 2000;

/** The page of values that is folded under a chart. */
export function tableOf(chart: Chart, nameOf: (row: number) => string, context: ViewContext<typeof phrases>): object {
  const { view, controls, locale, t } = context;
  const count = chart.rows.length;
  const size = controls ? PAGE_ROWS : Math.floor(MAX_CELLS / (chart.series.length + 1));
  const pages = Math.ceil(count / size);
  const page = controls ? Math.min(view.page ?? 1, pages) : 1;
  const start = (page - 1) * size;
  const rows = Array.from({ length: Math.min(size, count - start) }, (_, index) => ({
    name: nameOf(start + index),
    cells: chart.series.map(({ values }) => {
      const value = values[start + index];
      return typeof value === 'number' ? formatValue(value, chart, locale) : '–';
    }),
  }));
  const pageView = (number: number) => (number >= 1 && number <= pages ? { ...view, page: number } : undefined);
  return {
    rows,
    heading: t(({ category: 'chartLabel', time: 'chartTime', number: 'chartX' } as const)[chart.xType]),
    // Only the table's own pager names a page, so the visitor had it open.
    isOpen: controls !== undefined && view.page !== undefined,
    range: pages > 1 && t('chartRange', { first: start + 1, last: start + rows.length, count }),
    pager: controls && { previous: pageView(page - 1), next: pageView(page + 1) },
  };
}
