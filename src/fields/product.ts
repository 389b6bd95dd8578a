import type { z } from 'zod';
import { actions } from './actions.ts';
import { availability } from './availability.ts';
import { image } from './image.ts';
import { link } from './link.ts';
import { priceFields } from './prices.ts';
import { rating } from './rating.ts';
import { text } from './text.ts';

/** The keys of a product, in any layout. What they read goes through `settlePrices` before it is shown. */
export const productFields = {
  name: text,
  description: text,
  ...priceFields,
  rating,
  availability,
  image,
  url: link,
  actions,
};

export type Product = z.output<z.ZodObject<typeof productFields>>;
