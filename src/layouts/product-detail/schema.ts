import { z } from 'zod';
import { availability } from '../../fields/availability.ts';
import { requireOneOf } from '../../fields/expected-keys.ts';
import { image } from '../../fields/image.ts';
import { declareContent } from '../../fields/key-tree.ts';
import { currencyOf, inheritUnits, priceFields, settlePrices } from '../../fields/prices.ts';
import { productFields } from '../../fields/product.ts';
import { isAbsent, isLeftOut, item, leaveOut, list } from '../../fields/reading.ts';
import { readText, text } from '../../fields/text.ts';
import { describingFields, readDescribed } from '../../fields/typed-items.ts';
import { isRecord } from '../../lib/json.ts';

const MAX_IMAGES = 20;
const CONTENT = ['name', 'description', 'price', 'image', 'images'];
const asSent = z.unknown().optional();

/** One picture stands for a list of one, and GraphQL wraps a list in `nodes` or `edges`. */
const images = z.preprocess((sent) => {
  const listed = isRecord(sent) ? (sent.nodes ?? sent.edges ?? sent) : sent;
  return isAbsent(listed) || Array.isArray(listed) ? listed : [listed];
}, list(image));

const specs = z.preprocess(
  (sent) => (isRecord(sent) ? Object.entries(sent).map(([label, value]) => ({ label, value })) : sent),
  list(item({ label: text, ...describingFields, value: asSent }, 'value')),
);

const variant = z.preprocess(
  (sent) => (typeof sent === 'number' ? { value: sent } : sent),
  item({ value: asSent, label: text, ...priceFields, availability, image }, 'value').transform((read) => {
    if (!read || isLeftOut(read)) return read;
    if (isAbsent(read.value) && typeof read.label !== 'string') return leaveOut('has neither a "value" nor a "label"');
    return { ...read, label: read.label ?? readText(read.value) };
  }),
);

const fields = z.object(
  { ...productFields, images: images.optional(), specs: specs.optional(), variants: list(variant) },
  { error: 'must be an object' },
);
declareContent(fields, CONTENT);

export const schema = requireOneOf(CONTENT)
  .pipe(fields)
  .transform((product) => {
    const variants = product.variants?.filter((each) => !isLeftOut(each)) ?? [];
    for (const each of variants) inheritUnits(each, product);
    settlePrices([product, ...variants]);
    return {
      ...product,
      images: product.images?.map((url, index) =>
        index < MAX_IMAGES ? url : leaveOut(index === MAX_IMAGES ? `is past ${MAX_IMAGES} images, like the rest` : ''),
      ),
      specs: product.specs?.map((spec, index) => {
        if (isLeftOut(spec)) return spec as { label?: undefined; value?: undefined };
        return { ...spec, value: readDescribed(['specs', index, 'value'], spec.value, spec, currencyOf(product)) };
      }),
    };
  });

export type ProductDetail = z.output<typeof schema>;
