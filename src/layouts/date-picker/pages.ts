import { monthOf, type Schedule } from './schedule.ts';

const SLOTS_ON_PAGE = 400;

/** The page, from 1, of each day of a month that has slots. A day's slots are never parted. */
export function pagesOfDays(first: number, { open }: Schedule): Map<number, number> {
  const pages = new Map<number, number>();
  let page = 1;
  let filled = 0;
  for (const [day, { slots }] of open ?? []) {
    if (slots.size === 0 || monthOf(day) !== first) continue;
    if (filled > 0 && filled + slots.size > SLOTS_ON_PAGE) [page, filled] = [page + 1, 0];
    filled += slots.size;
    pages.set(day, page);
  }
  return pages;
}
