import { readCard } from '../src/cards/read.ts';
import { encode } from '../src/conversation/records.ts';
import { applyMapping, parseMapping } from '../src/mapping/mapping.ts';
import { readMapped } from '../src/mapping/read-mapped.ts';
import { numbersOfButtons } from '../src/mapping/stored-buttons.ts';
import { standaloneRenderer } from '../src/render/render.ts';
import { compare, type Figures, interleave, printRounds } from './figures.ts';
import { productResult } from './work.ts';

const RESPONSES = 200;
const PASSES = 20;

const plain = {
  name: '{{ title }}',
  price: { minorUnits: '{{ cents }}', currency: '{{ $.shop.currency }}' },
  actions: [{ label: 'Add', tool: 'add_to_cart', value: { sku: '{{ id }}' } }],
};
const full = {
  ...plain,
  description: '{{ summary }}',
  rating: '{{ reviews.average }}',
  availability: '{{ stock }}',
  image: '{{ images[0].src }}',
  url: 'https://shop.example/products/{{ id }}',
};

export default async function mappingCost(): Promise<void> {
  await measure('Reading 12 products, each with a name, a price and a button', plain);
  await measure('With a description, rating, availability, image and link as well', full);
}

function searchResponse(number: number): unknown {
  const hits = productResult(number).client_side_data.uiData.products.map((each, index) => ({
    id: number * 13 + index,
    title: each.name,
    summary: each.description,
    cents: Math.round(each.price * 100),
    reviews: { average: each.rating },
    stock: each.availability,
    images: [{ src: each.image }],
  }));
  return JSON.parse(JSON.stringify({ shop: { currency: 'USD' }, hits }));
}

/** From a parsed response to its card and its stored entry, beside a tool that sends the same card itself. */
async function measure(title: string, product: object): Promise<void> {
  const mapping = parseMapping({
    toolType: 'productList',
    audioResponse: { text: 'I found {{ length(hits) }} products.' },
    uiData: { products: { $each: 'hits', ...product } },
  });
  const { layouts, limits } = standaloneRenderer();
  const options = { limits, settings: {} };
  const responses = Array.from({ length: RESPONSES }, (_, number) => searchResponse(number));
  const cards = responses.map((response) => applyMapping(mapping, response, options).response);
  const ways: Record<string, (index: number) => unknown> = {
    Mapped(index) {
      const made = applyMapping(mapping, responses[index], options);
      const mapped = {
        response: JSON.stringify(made.response),
        buttons: numbersOfButtons(made.response, made.buttons),
      };
      Buffer.byteLength(mapped.response);
      encode<'call'>({ status: 'success', mapped }, '');
      return readMapped(made, layouts, { limits }).card;
    },
    Sent(index) {
      encode<'call'>({ status: 'success' }, '');
      return readCard(cards[index], layouts, { limits }).card;
    },
  };
  if (JSON.stringify(ways.Mapped(1)) !== JSON.stringify(ways.Sent(1))) throw new Error('The two cards differ.');

  async function time(read: (index: number) => unknown): Promise<Figures> {
    const start = process.threadCpuUsage();
    for (let index = 0; index < RESPONSES * PASSES; index++) read(index % RESPONSES);
    const { user, system } = process.threadCpuUsage(start);
    return { µs: (user + system) / RESPONSES / PASSES };
  }
  for (const read of Object.values(ways)) await time(read);
  const rounds = await interleave(ways, time);
  printRounds(title, rounds);
  compare(rounds, 'µs', 'Mapped', '-', 'Sent');
}
