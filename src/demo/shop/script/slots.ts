import { DAY_MS } from '../api/stock.ts';

const WEEKDAYS = [
  /\bsun(day)?\b/,
  /\bmon(day)?\b/,
  /\btue(s|sday)?\b/,
  /\bwed(nesday)?\b/,
  /\bthu(rs?|rsday)?\b/,
  /\bfri(day)?\b/,
  /\bsat(urday)?\b/,
];
const MONTHS = 'january february march april may june july august september october november december'.split(' ');
const MONTH = MONTHS.map((name) => `${name}|${name.slice(0, 3)}`).join('|');
const DAY_OF_MONTH = new RegExp(
  `\\b(?:(${MONTH}) (?:the )?(\\d\\d?)(?:st|nd|rd|th)?(?![:.])|(\\d\\d?)(?:st|nd|rd|th)? (?:of )?(${MONTH})|(\\d\\d?)(?:st|nd|rd|th)(?! 1))\\b`,
);
const TIME = /\b(half past )?(\d\d?)(?:[:. ](\d\d))?(?: ([ap])m)?(?= |$)/;

/** What the words say of a slot. A slot is a time with no offset, such as `2027-03-08T10:00`. */
interface When {
  hasDay: boolean;
  time: string | undefined;
  isOnDay(slot: string): boolean;
  fits(slot: string): boolean;
}

export function whenIn(words: string, now: number): When {
  const said = words.replace(/\b(noon|midday)\b/, '12 pm').replace(/ thirty\b/, ':30');
  const tests: ((date: Date) => boolean)[] = [];
  const weekday = WEEKDAYS.findIndex((pattern) => pattern.test(said));
  if (weekday >= 0) tests.push((date) => date.getUTCDay() === weekday);

  const [written = '', monthBefore, dayAfter, dayBefore, monthAfter, dayAlone] = said.match(DAY_OF_MONTH) ?? [];
  const month = monthBefore ?? monthAfter;
  if (written) tests.push((date) => date.getUTCDate() === Number(dayAfter ?? dayBefore ?? dayAlone));
  if (month) tests.push((date) => MONTHS[date.getUTCMonth()]?.startsWith(month) === true);

  const ahead = ['today', 'tomorrow', 'day after tomorrow'].findLastIndex((word) => said.includes(word));
  const exact =
    ahead >= 0 ? new Date(now + ahead * DAY_MS).toISOString().slice(0, 10) : said.match(/\d{4}-\d\d-\d\d/)?.[0];
  if (exact) tests.push((date) => date.toISOString().startsWith(exact));

  const time = timeIn(said.replace(written, '').replace(/\S*\d[/-]\d\S*|\b(first|second|third|last|\d\w\w) 1\b/g, ''));
  const isOnDay = (slot: string): boolean => tests.every((test) => test(new Date(`${slot}Z`)));
  return { hasDay: tests.length > 0, time, isOnDay, fits: (slot) => isOnDay(slot) && slot.endsWith(time ?? '') };
}

function timeIn(said: string): string | undefined {
  const [, halfPast, digits, minutes = halfPast ? '30' : '00', half] = said.match(TIME) ?? [];
  if (!digits) return undefined;
  // No branch opens before 9, so "at 3" is in the afternoon.
  const isAfternoon = half ? half === 'p' : Number(digits) < 8;
  const hour = isAfternoon ? (Number(digits) % 12) + 12 : Number(digits);
  return `${String(hour).padStart(2, '0')}:${minutes}`;
}

export function describeSlot(slot: string): { day: string; time: string } {
  const date = new Date(`${slot}Z`);
  return {
    day: date.toLocaleDateString('en-US', { weekday: 'long', month: 'long', day: 'numeric', timeZone: 'UTC' }),
    time: date.toLocaleTimeString('en-US', { timeStyle: 'short', timeZone: 'UTC' }),
  };
}
