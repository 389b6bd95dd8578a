// The costliest mappings: large ones that must be drawn, and one that runs into the limits for each kind of step.
import { defaultLimits } from '../src/config/limits.ts';

interface WorstMapping {
  mapping: object;
  response(): unknown;
  isRefused?: boolean;
}

const { maxItems, maxRows } = defaultLimits;
const times = <T>(count: number, make: (index: number) => T): T[] =>
  Array.from({ length: count }, (_, index) => make(index));
const COLUMNS = ['id', 'name', 'city', 'status', 'owner', 'amount', 'tax', 'weight', 'stock', 'rank'];

function endless(expression: string): WorstMapping {
  const mixed = (n: number): number => (n * 7919) % 10_007;
  return {
    mapping: { toolType: 'summary', uiData: { items: { $each: 'list', value: `{{ type(${expression}) }}` } } },
    response: () => ({
      list: times(maxRows, (n) => ({ n: mixed(n), id: `k${mixed(n)}` })),
      numbers: times(maxRows, (n) => mixed(n) / 7),
      wide: Object.fromEntries(times(maxRows, (n) => [`k${n}`, n])),
      text: 'é b '.repeat(20_000),
      few: times(20, (n) => 1_800_000_000 + n),
    }),
    isRefused: true,
  };
}

export const WORST_MAPPINGS: Record<string, WorstMapping> = {
  '10,000 rows of 10': {
    mapping: {
      toolType: 'dataTable',
      uiData: {
        columns: COLUMNS,
        rows: { $each: 'data', ...Object.fromEntries(COLUMNS.map((key, n) => [key, `{{ [${n}] }}`])) },
      },
    },
    response: () => ({ data: times(maxRows, (n) => times(10, (column) => (column % 2 ? `Row ${n}` : n * column))) }),
  },
  '10,000 formatted dates': {
    mapping: { toolType: 'dataTable', uiData: { rows: { $each: 'data', day: "{{ format(@, 'dateTime') }}" } } },
    response: () => ({ data: times(maxRows, (n) => 1_800_000_000 + n * 4000) }),
  },
  'a join of 500 by 500': {
    mapping: {
      toolType: 'productList',
      uiData: {
        products: { $each: 'hits', name: '{{ id }}', price: '{{ let $id = id in $.prices[?sku == $id] | [0].usd }}' },
      },
    },
    response: () => ({
      hits: times(maxItems, (n) => ({ id: `lamp-${n}` })),
      prices: times(maxItems, (n) => ({ sku: `lamp-${n}`, usd: n })),
    }),
  },
  'endless output': {
    ...endless('@'),
    mapping: { toolType: 'summary', uiData: { items: { $each: 'list', value: '{{ $.wide }}' } } },
  },
  'endless failures': {
    ...endless('@'),
    mapping: { toolType: 'summary', uiData: { items: { $each: 'list', value: { $each: '$.few', $if: 'length(@)' } } } },
  },
  'endless joined text': {
    ...endless('@'),
    mapping: { toolType: 'summary', uiData: { items: { $each: 'list', value: 'All: {{ $.numbers }}' } } },
  },
  ...Object.fromEntries(
    Object.entries({
      filters: '$.list[?n > `5` && id]',
      objects: '$.list[*].{a: n, b: [id]}',
      variables: '$.list[*].[let $a = n in $a]',
      arithmetic: '$.list[*].[n * n + n]',
      calls: '$.list[*].abs(n)',
      sorting: 'sort_by($.list, &id)',
      grouping: 'group_by($.list, &id)',
      items: 'from_items(items($.wide))',
      values: '$.wide.*',
      merging: 'merge($.wide, $.wide)',
      zipping: 'zip($.list, $.numbers)',
      comparing: '$.list == $.list[*]',
      to_string: 'to_string($.numbers)',
      splitting: "split($.text, ' ')",
      replacing: "upper(replace($.text, ' ', '-'))",
      dates: "$.few[*].format(@, 'dateTime')",
      money: "$.few[*].format({amount: @, currency: 'EUR'}, 'money')",
    }).map(([name, expression]) => [`endless ${name}`, endless(expression)]),
  ),
};
