import type { Proposer } from '../draft.ts';
import { count, has, pick } from '../evidence/pick.ts';
import { findPrice, MERCHANDISE, writeProduct } from '../evidence/product.ts';
import { DESCRIPTION, IMAGE, MARKET, TITLE } from '../evidence/roles.ts';
import { mentioning } from '../sample/words.ts';

const CATALOGUE = mentioning('product|catalog|catalogue|listing|offer|goods|menu');
const SALE = mentioning(
  'customer(?! (?:review|rating))|buyer|line item|order (?:number|id|status)|financial|invoice|transaction',
);

export const proposeProductList: Proposer = ({ lists }) =>
  lists.flatMap((list) => {
    const { fields, around } = list;
    if (pick(fields, TITLE)?.isFirstOfMany !== false || has(fields, SALE) || fields.some(({ titlePath }) => titlePath))
      return [];
    if (SALE.test(list.name) && !CATALOGUE.test(list.name)) return [];
    const [price, image] = [findPrice(fields), pick(fields, IMAGE)];
    const isCatalogue = CATALOGUE.test(list.name) || fields.some(({ values }) => /^products?$/i.test(`${values[0]}`));
    const isMerchandise = has(fields, MERCHANDISE, 1);
    if (!price && count(isCatalogue, isCatalogue, image, isMerchandise) < 3) return [];
    if (has(fields, MARKET) && !isCatalogue && !isMerchandise) return [];
    const signs = count(price, image, isCatalogue, isMerchandise, pick(fields, DESCRIPTION));
    return {
      toolType: 'productList',
      score: (0.66 + signs * 0.04) * list.prominence,
      list,
      write: (draft) => ({ uiData: { products: { $each: list.each, ...writeProduct({ fields, around }, draft) } } }),
    };
  });
