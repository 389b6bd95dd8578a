// The usual shape of each built-in layout's `uiData`. The server reads more; `cards.custom` takes any shape.

type Items<Item> = readonly { [Key in keyof Item]?: Item[Key] | null }[];
type Scalar = string | number | boolean;
/** With `decimals`, a whole amount is in minor units: 2450 with 2 is 24.50. */
type Price =
  | number
  | string
  | { amount: number | string; currencyCode: string; decimals?: number }
  | { minorUnits: number | string; currency?: string };
type TypedItem = {
  label: string;
  value: Scalar | Price | Date;
  type: 'text' | 'number' | 'money' | 'percent' | 'date' | 'dateTime' | 'link' | 'image' | 'badge';
  currency: string;
};

interface ActionLook {
  label: string;
  style?: 'primary' | 'danger';
  /** A question that is asked first. */
  confirm?: string;
}

interface Button extends ActionLook {
  /** What the agent is told. Defaults to the label with its item's name. */
  text?: string;
  /** It can be pressed once in the conversation. */
  once?: boolean;
}

type OnlyKind<Kind extends string> = Record<Kind, string> & {
  [Other in Exclude<'url' | 'name' | 'tool' | 'page', Kind>]?: never;
};

/** A link, or a button for the agent, one of its tools or the host page. Its `value` reaches the browser. */
export type Action =
  | (ActionLook & OnlyKind<'url'>)
  | (Button & (OnlyKind<'name'> | OnlyKind<'page'>) & { value?: unknown })
  | (Button & OnlyKind<'tool'> & { /** The tool's arguments. */ value?: object });

type WithActions = { actions: readonly Action[] };

export interface SearchResults {
  query?: string;
  totalResults?: number;
  results: Items<{ title: string; description: string; url: string; image: string; score: number } & WithActions>;
}

type ValueType = 'text' | 'number' | 'money' | 'percent' | 'date' | 'dateTime' | 'link' | 'image' | 'badge';

interface Product {
  name: string;
  description: string;
  price: Price;
  originalPrice: Price;
  currency: string;
  rating: number;
  availability: string | boolean;
  image: string;
  url: string;
}

export interface ProductList {
  category?: string;
  products: Items<Product & WithActions>;
}

export interface ProductDetail extends Partial<Product> {
  images?: readonly string[];
  specs?: Items<{ label: string; value: Scalar | Price; type: ValueType }>;
  variants?: Items<
    { value: unknown; label: string } & Pick<Product, 'price' | 'originalPrice' | 'availability' | 'image'>
  >;
}

/** Each row has a value for each item, in the items' order. */
export interface Comparison {
  items: Items<Product & WithActions>;
  rows?: Items<{ label: string; type: ValueType; values: readonly (Scalar | Price | Date | null)[] }>;
}

/** `2027-03-05` is a day; a value with a time is a slot. */
export interface DatePicker {
  purpose?: string;
  availableDates?: readonly (string | Date)[];
  blockedDates?: readonly (string | Date)[];
  selectedDate?: string | Date;
}

export interface DataTable {
  headers?: readonly string[];
  /** In place of `headers`, for values that are formatted for the visitor. */
  columns?: readonly {
    key?: string;
    label?: string;
    /** A cell of the type `actions` holds a list of `Action`. */
    type?: ValueType | 'actions';
    currency?: string;
  }[];
  rows: readonly (readonly unknown[] | object)[];
  searchable?: boolean;
  sortable?: boolean;
  pagination?: boolean | number | { pageSize: number };
  /** Offers the table as a CSV file. */
  download?: boolean;
}

export interface Places {
  places: Items<{
    name: string;
    description: string;
    address: string | Record<string, string>;
    latitude: number | string;
    longitude: number | string;
    distance: string | { value: number; unit: string };
    rating: number;
    phone: string;
    image: string;
    url: string;
    actions: readonly Action[];
  }>;
}

export interface ContactCard {
  name?: string | { prefix?: string; first?: string; middle?: string; last?: string; suffix?: string };
  title?: string;
  company?: string;
  email?: string;
  phone?: string | readonly (string | { number: string; type?: string })[];
  fax?: string;
  address?: string | object;
  avatar?: string;
  socialLinks?: Items<{ platform: string; url: string }>;
}

export interface Summary {
  status?: string;
  items?: Items<TypedItem>;
  steps?: Items<{ label: string; detail: string; state: 'done' | 'current' | 'upcoming' }>;
}

/** Nothing is added up: send every total that is to be shown. */
export interface Order {
  number?: string | number;
  status?: string;
  date?: string | number | Date;
  currency?: string;
  address?: string | object;
  items?: Items<{
    name: string;
    description: string;
    image: string;
    url: string;
    quantity: number | string;
    price: Price;
    total: Price;
    actions: readonly Action[];
  }>;
  totals?: Items<{ label: string; amount: Price }>;
  total?: Price;
}

/** Events are shown in the order in which they are sent. */
export interface Timeline {
  status?: string;
  events: Items<{ time: string | number | Date; title: string; description: string; location: string | object }>;
}

export interface Metrics {
  /** `change` is in percent. A `null` in `trend` is a gap. */
  items: Items<TypedItem & { unit: string; change: number; good: 'up' | 'down'; trend: readonly (number | null)[] }>;
}

type ChartX = string | number | Date;
/** `null` is a gap. */
type ChartValue = Price | null;

export interface Chart {
  kind?: 'line' | 'area' | 'bar' | 'pie';
  stacked?: boolean;
  unit?: string;
  currency?: string;
  xType?: 'category' | 'time' | 'number';
  labels?: readonly ChartX[];
  series: Items<{
    name: string;
    values: readonly ChartValue[];
    points: readonly (readonly [ChartX, ChartValue] | { x: ChartX; y: ChartValue })[];
  }>;
}

export interface ChoiceList {
  prompt?: string;
  multiple?: boolean;
  options: Items<{ value: Scalar; label: string; description: string; image: string }>;
}

export interface Form {
  submitLabel?: string;
  fields: Items<{
    name: string;
    label: string;
    type: 'text' | 'textarea' | 'email' | 'tel' | 'number' | 'date' | 'select' | 'checkbox';
    required: boolean;
    value: Scalar;
    options: readonly (Scalar | { value: Scalar; label?: string })[];
  }>;
}

export interface CardOptions {
  /** Read aloud when the card appears. */
  say?: string;
  /** The language of `say`. */
  lang?: string;
  title?: string;
  subtitle?: string;
  locale?: string;
  /** Names a thing with one current state, such as a cart. A later card of the same key replaces this one. */
  key?: string;
  /** Numbers the card's items from 1. */
  numbered?: boolean;
  /** The card's own links and buttons. */
  actions?: readonly Action[];
  /** A JSON Schema. It makes a card whose `toolType` has no layout take an answer. */
  answerSchema?: object;
}

/** Spread it beside the keys that are for your agent. */
export interface ToolResponse<Data = unknown> {
  client_side_data: {
    toolType: string;
    uiData: Data;
    audioResponse?: { text: string; lang?: string };
    metadata?: Pick<CardOptions, 'title' | 'subtitle' | 'locale' | 'key' | 'numbered'>;
    actions?: readonly Action[];
    answerSchema?: object;
  };
}

export interface Stack {
  cards: readonly ToolResponse<unknown>['client_side_data'][];
}
