// The costliest inputs that the default limits accept. Every built-in layout has at least one row.
import { defaultLimits } from '../src/config/limits.ts';

const { maxItems, maxRows, maxResultBytes } = defaultLimits;
/** What is left of a body beside its envelope. */
const ROOM = maxResultBytes - 2000;

const times = <T>(count: number, make: (index: number) => T): T[] =>
  Array.from({ length: count }, (_, index) => make(index));
/** Text that is parsed as HTML, and that grows fivefold when it is escaped. */
const costly = (bytes: number): string => "<'&'".repeat(bytes / 4);
const share = (fields: number): string => costly(ROOM / maxItems / fields - 60);
const nested = (depth: number, inner: unknown): unknown => (depth ? [nested(depth - 1, inner)] : inner);
const instant = (minutes: number): string => new Date(Date.UTC(2040, 0, 1, 0, minutes)).toISOString();
const link = (index: number): string => `https://shop.example/${index}`;

const written = new Intl.DateTimeFormat('en-US', { dateStyle: 'medium', timeZone: 'UTC' });
const NAMES = ['Émile', 'Zoë', 'Ana', 'Björn', 'Chloé', 'Omar', 'Yuki'];

/** About 690 kB, with a column of each kind that sorts in its own way. */
export function longTable() {
  const rows = times(maxRows, (index) => {
    const mixed = (index * 7919) % 10_007;
    const total = `$${(mixed * 1.37).toLocaleString('en-US', { minimumFractionDigits: 2 })}`;
    const day = new Date(Date.UTC(2000, 0, mixed));
    const city = index % 9 ? 'Lisbon' : 'Bogotá';
    const name = `${NAMES[mixed % 7]} ${mixed.toString(36)}`;
    return [mixed, name, total, day.toISOString().slice(0, 10), city, written.format(day)];
  });
  return { headers: ['Id', 'Name', 'Total', 'Day', 'City', 'Written'], rows, sortable: true, searchable: true };
}

/** By `toolType`, then by what makes it costly: a function that makes the `uiData`. */
export const WORST_CARDS: Record<string, Record<string, () => unknown>> = {
  chart: {
    '10,000 times': () => ({ series: [{ points: times(maxRows, (n) => [instant(n), (n * 7919) % 101]) }] }),
    '12 stacked series': () => ({
      stacked: true,
      series: times(12, (each) => ({ values: times(maxRows, (n) => (n * 7919 + each) % 101) })),
    }),
  },
  choiceList: {
    'long options': () => ({
      multiple: true,
      options: times(maxItems, (n) => ({ value: n, label: share(2), description: share(2), image: link(n) })),
    }),
  },
  comparison: {
    'long rows': () => ({
      items: times(5, (n) => ({ name: share(2), price: n })),
      rows: times(maxItems, () => ({ label: share(7), values: times(5, () => share(7)) })),
    }),
    times: () => ({
      items: times(5, (n) => `Train ${n}`),
      rows: times(maxItems, (row) => ({ type: 'dateTime', values: times(5, (n) => instant(row * 5 + n)) })),
    }),
  },
  contactCard: {
    'long fields': () => ({
      name: costly(ROOM / 4),
      address: costly(ROOM / 4),
      phone: times(maxItems, (n) => `+1 503 555 ${1000 + n}`),
      socialLinks: times(maxItems, (n) => ({ platform: share(3), url: link(n) })),
    }),
  },
  dataTable: {
    '10,000 rows': longTable,
    '1,000 columns': () => ({ rows: times(500, () => times(1000, () => 1)), sortable: true, pagination: 100 }),
    'typed columns': () => ({
      columns: ['dateTime', 'money', 'link', 'date'].map((type) => ({ label: type, type, currency: 'EUR' })),
      rows: times(maxRows, (n) => [
        new Date(n * 1e8).toISOString(),
        `${n}.50`,
        `https://a.example/${n}`,
        n % 30 ? '2027-03-05' : 'soon',
      ]),
      download: true,
      pagination: 100,
    }),
    'one huge cell': () => ({ rows: [[costly(ROOM)]] }),
    'one nested cell': () => ({ rows: [[times(ROOM / 4 - 1, () => [1])]] }),
    'no shared key': () => ({ rows: times(maxRows, (row) => Object.fromEntries(times(8, (n) => [`${row}_${n}`, 1]))) }),
    money: () => ({ rows: times(maxRows, (n) => times(3, () => ({ amount: n, currency: 'EUR' }))), pagination: 100 }),
  },
  datePicker: {
    '10,000 slots in a day': () => ({ availableDates: times(maxRows, (n) => Date.UTC(2040, 0, 1, 12, 0, n)) }),
    '2,000 slots': () => ({ availableDates: times(2000, (n) => instant(n * 15)) }),
    '10,000 slots in a month': () => ({
      availableDates: times(maxRows, (n) => ({ start: instant(n * 4), end: instant(n * 4 + 2) })),
      blockedDates: times(maxRows, (n) => instant(n * 4 + 3)),
    }),
  },
  form: {
    'many options': () => ({
      fields: times(maxItems, (n) => ({ name: `f${n}`, type: 'select', options: times(maxItems, (option) => option) })),
    }),
  },
  generic: {
    '480 kB': () => times(10_000, (id) => ({ id, text: 'Some <text> to escape here' })),
    'deep lists': () =>
      nested(
        58,
        times(ROOM / 2, () => 1),
      ),
  },
  order: {
    'long lines': () => ({
      currency: 'EUR',
      items: times(maxItems, (n) => ({
        name: share(4),
        description: share(4),
        quantity: share(4),
        price: n,
        total: n,
      })),
      totals: times(maxItems, (n) => ({ label: share(4), amount: n })),
    }),
  },
  productDetail: {
    'long variants and specs': () => ({
      name: 'Lamp',
      images: times(maxItems, link),
      specs: times(maxItems, () => ({ label: share(4), value: share(4) })),
      variants: times(maxItems, (n) => ({ value: n, label: share(4), price: n, availability: n, image: link(n) })),
    }),
  },
  places: {
    'long places': () => ({
      places: times(maxItems, (n) => ({
        name: share(4),
        description: share(4),
        address: share(4),
        phone: `+1 503 555 ${1000 + n}`,
        latitude: 45 + (n % 23) / 100,
        longitude: (n % 29) / 100,
      })),
    }),
  },
  productList: {
    'open brackets': () => ({ products: [{ name: '<a'.repeat(ROOM / 2) }] }),
    'brackets and an entity': () => ({ products: [{ name: `&amp;${'<a'.repeat(ROOM / 2)}` }] }),
    'unknown keys': () => ({ products: [Object.fromEntries(times(90_000, (n) => [`k${n}`, 1]))] }),
    'long products': () => ({
      products: times(maxItems, (n) => ({ name: share(2), description: share(2), price: n, url: link(n) })),
    }),
  },
  searchResults: {
    'long results': () => ({
      results: times(maxItems, (n) => ({ title: share(2), description: share(2), url: link(n) })),
    }),
  },
  stack: {
    '12 long tables': () => ({
      cards: times(12, () => ({
        toolType: 'dataTable',
        uiData: { rows: times(maxRows, (n) => [n]), pagination: 100 },
      })),
    }),
  },
  metrics: {
    'long trends': () => ({
      items: times(maxItems, (n) => ({
        label: 'a',
        value: n,
        change: n,
        trend: times(Math.floor(ROOM / maxItems / 4), (x) => x % 97),
      })),
    }),
  },
  summary: {
    'long items': () => ({
      items: times(maxItems, () => ({ label: share(4), value: share(4) })),
      steps: times(maxItems, () => ({ label: share(4), detail: share(4) })),
    }),
  },
  timeline: {
    'long events': () => ({
      events: times(maxItems, (n) => ({
        time: instant(n * 9000),
        title: share(3),
        description: share(3),
        location: share(3),
      })),
    }),
  },
  toolApproval: {
    'many arguments': () => ({ input: Object.fromEntries(times(90_000, (n) => [`a${n}`, 1])) }),
    'deep lists': () => ({
      input: {
        list: nested(
          56,
          times(ROOM / 2, () => 1),
        ),
      },
    }),
  },
};

/** An assistant's messages. */
export const WORST_MARKDOWN: Record<string, () => string> = {
  'sparse tables': () => `${'|a'.repeat(250)}|\n${'|-'.repeat(250)}|\n${'x\n'.repeat(250)}\n`.repeat(8),
  'a repeated reference': () => `[a]: https://x.example/${'a'.repeat(30_000)}\n\n${'[a] '.repeat(7500)}`,
  'nested lists': () => `${'- '.repeat(40)}a\n`.repeat(11_000),
  'open marks': () => '*a _b [c `'.repeat(ROOM / 10),
  '25 kB of emphasis': () => '*a* '.repeat(6250),
};
