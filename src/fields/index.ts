// What a custom layout's function is given as `fields`.
export { actions } from './actions.ts';
export { address } from './address.ts';
export { availability } from './availability.ts';
export { date } from './date.ts';
export { flag } from './flag.ts';
export { image } from './image.ts';
export { link } from './link.ts';
export { currency, money } from './money.ts';
export { count, number } from './number.ts';
export { rating } from './rating.ts';
export { item, leaveOut, list, reader } from './reading.ts';
export { text } from './text.ts';
