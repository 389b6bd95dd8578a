import { type Context, Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { z } from 'zod';
import { type Cart, type Customer, cartOf, customerMemory, lineOf, newCustomer, parcelOf } from './customers.ts';
import { type Branch, branches, openSlots, policies, type Shoe, shoes, support } from './stock.ts';

// An ordinary shop's REST API. Nothing in this folder knows of cards: the mappings in ../cards make them.

export const CUSTOMER_HEADER = 'X-Customer';
const MAX_PAIRS = 9;
const MAX_ORDERS = 20;
const ADDRESS = '1 Sample Street, Portland, OR';

const lineBody = z.object({ shoe: z.string(), size: z.number(), quantity: z.int().min(0).default(1) });

export function shopApi(now: () => number = Date.now): Hono {
  const customers = customerMemory();

  function customerOf(c: Context): Customer {
    const id = z.uuid().safeParse(c.req.header(CUSTOMER_HEADER)).data;
    if (!id) refuse(400, `Send a UUID in the header ${CUSTOMER_HEADER}.`);
    const customer = customers.get(id) ?? newCustomer(now());
    customers.set(id, customer);
    return customer;
  }

  return new Hono()
    .get('/shoes', (c) => {
      const { ids, surface, below_cents, on_sale, waterproof } = c.req.query();
      const found = (ids ? [...new Set(ids.split(','))].map(findShoe) : shoes)
        .filter((shoe) => !surface || shoe.surface === surface)
        .filter((shoe) => !below_cents || shoe.price_cents < Number(below_cents))
        .filter((shoe) => !waterproof || shoe.waterproof)
        .filter((shoe) => !on_sale || shoe.was_cents);
      return c.json({ shoes: found });
    })
    .get('/shoes/:id', (c) => c.json(findShoe(c.req.param('id'))))
    .get('/cart', (c) => c.json(cartOf(customerOf(c).lines)))
    .delete('/cart', (c) => c.json(cartOf(Object.assign(customerOf(c), { lines: [] }).lines)))
    .post('/cart/lines', async (c) => {
      const { shoe, size, quantity } = await bodyOf(c, lineBody);
      return c.json(changeLine(customerOf(c), findShoe(shoe), size, (held) => held + quantity));
    })
    .post('/cart/quantity', async (c) => {
      const { shoe, size, quantity } = await bodyOf(c, lineBody);
      return c.json(changeLine(customerOf(c), findShoe(shoe), size, () => quantity));
    })
    .get('/checkout', (c) => c.json({ ...filledCart(customerOf(c)), deliver_to: ADDRESS }))
    .post('/orders', async (c) => {
      const { total_cents } = await bodyOf(c, z.object({ total_cents: z.int() }));
      const customer = customerOf(c);
      const cart = filledCart(customer);
      if (total_cents !== cart.total_cents) refuse(409, 'Your cart has changed. Check out again to see its total.');
      if (customer.orders.length >= MAX_ORDERS) refuse(409, `This shop takes ${MAX_ORDERS} orders from a customer.`);
      const order = { ...cart, number: 1001 + customer.orders.length, placed_at: new Date(now()).toISOString() };
      Object.assign(customer, { lines: [], orders: [order, ...customer.orders] });
      return c.json({ ...order, deliver_to: ADDRESS }, 201);
    })
    .get('/orders', (c) =>
      c.json({ orders: customerOf(c).orders.map((order) => ({ ...order, state: parcelOf(order, now()).state })) }),
    )
    .get('/orders/:number/parcel', (c) => {
      const order = customerOf(c).orders.find(({ number }) => String(number) === c.req.param('number'));
      return c.json(parcelOf(order ?? refuse(404, 'You have no order with that number.'), now()));
    })
    .get('/branches', (c) => c.json({ branches }))
    .get('/branches/:id/slots', (c) => c.json({ branch: findBranch(c.req.param('id')), slots: openSlots(now()) }))
    .get('/fitting', (c) => c.json({ fitting: customerOf(c).fitting }))
    .post('/fitting', async (c) => {
      const { branch, starts_at } = await bodyOf(c, z.object({ branch: z.string(), starts_at: z.string() }));
      if (!openSlots(now()).includes(starts_at)) refuse(409, 'That time is no longer free. Ask for a fitting again.');
      const customer = customerOf(c);
      customer.fitting = { branch: findBranch(branch), starts_at };
      return c.json({ fitting: customer.fitting }, 201);
    })
    .delete('/fitting', (c) => {
      const customer = customerOf(c);
      const cancelled = customer.fitting;
      customer.fitting = null;
      return c.json({ fitting: null, cancelled });
    })
    .get('/help', (c) => c.json({ articles: policies }))
    .get('/support', (c) => c.json(support))
    .notFound((c) => c.json({ error: 'The shop has no such path.' }, 404))
    .onError((error, c) => {
      if (!(error instanceof HTTPException)) throw error;
      return c.json({ error: error.message }, error.status);
    });
}

function changeLine(customer: Customer, shoe: Shoe, size: number, change: (held: number) => number): Cart {
  const inStock = shoe.sizes.filter(({ in_stock }) => in_stock).map(({ size }) => size);
  if (!inStock.includes(size)) refuse(409, `We have no ${shoe.title} in size ${size}. We have ${inStock.join(', ')}.`);
  const { lines } = customer;
  const held = lines.find((line) => line.shoe === shoe.id && line.size === size);
  const quantity = change(held?.quantity ?? 0);
  if (quantity > MAX_PAIRS) refuse(409, `A cart holds up to ${MAX_PAIRS} pairs of one shoe and size.`);
  const changed = quantity > 0 ? [lineOf(shoe, size, quantity)] : [];
  customer.lines = held ? lines.flatMap((line) => (line === held ? changed : line)) : [...lines, ...changed];
  return cartOf(customer.lines);
}

function filledCart({ lines }: Customer): Cart {
  return lines.length > 0 ? cartOf(lines) : refuse(409, 'Your cart is empty, so there is nothing to order yet.');
}

function findShoe(id: string): Shoe {
  return shoes.find((shoe) => shoe.id === id) ?? refuse(404, 'We have no such shoe.');
}

function findBranch(id: string): Branch {
  return branches.find((branch) => branch.id === id) ?? refuse(404, 'We have no such branch.');
}

async function bodyOf<S extends z.ZodType>(c: Context, schema: S): Promise<z.output<S>> {
  const body = schema.safeParse(await c.req.json().catch(() => refuse(400, 'The body must be JSON.')));
  return body.success ? body.data : refuse(400, z.prettifyError(body.error));
}

function refuse(status: 400 | 404 | 409, message: string): never {
  throw new HTTPException(status, { message });
}
