import { z } from 'zod';
import { type Limits, pastLimit } from '../../config/limits.ts';
import {
  DAY_KEYS,
  type DateValue,
  plainKey,
  readLeniently,
  readMoment,
  START_KEYS,
  wholeDayOf,
} from '../../fields/date.ts';
import { readFlag } from '../../fields/flag.ts';
import { declareKeys } from '../../fields/key-tree.ts';
import { isAbsent, reader, warnAt } from '../../fields/reading.ts';
import { DateError, isTimeOnly, UNREADABLE } from '../../fields/written-date.ts';
import { isRecord } from '../../lib/json.ts';
import {
  dateNamedIn,
  dayNamedIn,
  type Fields,
  hasKeyIn,
  holdsSlots,
  inheritedFields,
  isKeyedByDay,
  isKeyedByTime,
  isTimed,
} from './entry-fields.ts';
import { type Entry, monthOf } from './schedule.ts';
import { namesTakenTimes, objectionsTo } from './taken.ts';

type ListName = 'availableDates' | 'blockedDates';

/** What a day hands down to the slots that it holds. */
interface Holder {
  fields: Fields;
  state: Entry['state'];
  depth: number;
}

const ONLY_ITS_DAY =
  'Its start or end is not read, so only its date counts. Send each day by itself, and a time as 14:30.';
const DEEPEST = 6;

const currentLimits = reader((_value, { limits }) => limits);

/** Reads a list of dates, or an object keyed by day, into one flat list of days and slots. */
export function entries(name: ListName) {
  const schema = z.unknown().transform((value, zod): Entry[] | undefined => {
    if (!Array.isArray(value) && isAbsent(value)) return undefined;
    const refuse = (path: PropertyKey[], message: string): void => {
      zod.issues.push({ code: 'custom', path, message, input: value });
    };
    const list = new EntryList(name, currentLimits.parse(true) as Limits, refuse);
    if (Array.isArray(value) || isKeyedByDay(value)) list.addAll(value, [], { fields: {}, state: 'free', depth: 0 });
    else refuse([], 'must be a list, or an object keyed by day');
    return list.finish();
  });
  declareKeys(schema.out, { isList: true });
  return schema.optional();
}

class EntryList {
  readonly #entries: Entry[] = [];
  readonly #name: ListName;
  readonly #limits: Limits;
  readonly #refuse: (path: PropertyKey[], message: string) => void;
  #seen = 0;

  constructor(name: ListName, limits: Limits, refuse: (path: PropertyKey[], message: string) => void) {
    this.#name = name;
    this.#limits = limits;
    this.#refuse = refuse;
  }

  finish(): Entry[] {
    // Each month is a whole grid, so scattered dates would make a card hundreds of times the size of its result.
    const months = new Set(this.#isBlocked ? [] : this.#entries.map(({ ms }) => monthOf(ms)));
    if (months.size > this.#limits.maxItems) throw this.#pastLimit('maxItems', 'The dates are in too many months');
    return this.#entries;
  }

  addAll(items: unknown, path: PropertyKey[], outer: Holder): void {
    const holder = { ...outer, depth: outer.depth + 1 };
    if (holder.depth > DEEPEST) this.#refuse(path, 'is nested too deeply: send days that hold slots');
    else if (Array.isArray(items)) {
      if (items.length > this.#limits.maxRows) throw this.#pastLimit('maxRows', 'The list is too long');
      for (const [index, item] of items.entries()) this.#add(item, [...path, index], holder);
    } else if (isRecord(items) && !hasKeyIn(items, START_KEYS)) {
      for (const [key, item] of Object.entries(items)) this.#addKeyed(key, item, [...path, key], holder);
    } else this.#add(items, path, holder);
  }

  get #isBlocked(): boolean {
    return this.#name === 'blockedDates';
  }

  /** The key is a day, a time, or the name of a group such as `morning`. */
  #addKeyed(key: string, value: unknown, path: PropertyKey[], holder: Holder): void {
    const isTime = isTimeOnly(key) || (hasKeyIn(holder.fields, DAY_KEYS) && /\d:\d/.test(key));
    const when = isTime ? { time: key } : { date: key };
    const inner = { ...holder, fields: { ...holder.fields, ...when } };
    if (!/\d/.test(key)) this.addAll(value, path, namesTakenTimes(key) ? { ...holder, state: 'blocked' } : holder);
    else if (Array.isArray(value) || (!isTime && (isTimeOnly(value) || isKeyedByTime(value)))) {
      this.addAll(value, path, inner);
    } else if (isRecord(value)) this.#add({ ...when, ...value }, path, holder);
    else if (!isAbsent(value) && !(this.#isBlocked && readFlag(value) === false)) {
      const state = this.#stateOf({ available: value }, holder, () => path);
      this.#add(key, path, { ...holder, state });
    }
  }

  #add(item: unknown, path: PropertyKey[], holder: Holder): void {
    if (isAbsent(item)) return;
    if (!isRecord(item)) {
      const isWhole = !isTimeOnly(item) && Object.keys(holder.fields).every((key) => DAY_KEYS.includes(plainKey(key)));
      this.#push(isWhole ? item : { ...holder.fields, time: item }, path, holder);
      return;
    }
    if (Object.keys(item).length > 0 && isKeyedByDay(item)) {
      this.addAll(item, path, holder);
      return;
    }
    const lists = Object.entries(item).filter(([key, value]) => holdsSlots(key, value, item));
    const listKeys = new Set(lists.map(([key]) => key));
    const own = Object.entries(item).filter(([key]) => !listKeys.has(key));
    const state = this.#stateOf(lists.length > 0 ? Object.fromEntries(own) : item, holder, (inside) => [
      ...path,
      ...inside,
    ]);
    const isHolder = this.#isBlocked
      ? lists.some(([, list]) => !isAbsent(list))
      : lists.some(([key]) => !namesTakenTimes(key));
    if (!this.#isBlocked && state === 'free' && !hasKeyIn(item, START_KEYS)) this.#warnOfUnreadTimes(own, path);
    if (!isHolder) {
      this.#push({ ...holder.fields, ...item }, path, { ...holder, state });
      return;
    }
    const fields = { ...holder.fields, ...inheritedFields(own) };
    for (const [key, list] of lists) {
      this.addAll(list, [...path, key], { ...holder, fields, state: namesTakenTimes(key) ? 'blocked' : state });
    }
  }

  /** A day's `appointments` or `breaks` may be free or taken, so they are not guessed at. */
  #warnOfUnreadTimes(fields: [string, unknown][], path: PropertyKey[]): void {
    for (const [key, value] of fields) {
      if (!Array.isArray(value) || /hours|^opening/i.test(key) || !isTimed(value[0])) continue;
      this.#warn([...path, key], 'These times are not read. Send free ones as slots, and taken ones as bookedSlots.');
    }
  }

  #stateOf(fields: Fields, holder: Holder, pathOf: (inside: PropertyKey[]) => PropertyKey[]): Entry['state'] {
    if (this.#isBlocked || holder.state !== 'free') return holder.state;
    const objections = objectionsTo(fields, []);
    for (const { path, understood } of objections) {
      if (!understood) this.#warn(pathOf(path), 'Not offered: this is not understood. Send available: true or false.');
    }
    return objections.length > 0 ? 'taken' : 'free';
  }

  #push(sent: DateValue['sent'], path: PropertyKey[], { fields, state }: Holder): void {
    if (++this.#seen > this.#limits.maxRows) throw this.#pastLimit('maxRows', 'There are too many days and slots');
    try {
      // A day's slot that cannot be read must not stand for the whole day.
      const moment = hasKeyIn(fields, DAY_KEYS)
        ? readMoment(sent)
        : readLeniently(sent, () => this.#warn(path, ONLY_ITS_DAY));
      const entry: Entry = { sent, state, ...moment };
      const day = moment.kind === 'day' ? undefined : (dayNamedIn(fields) ?? dayNamedIn(sent));
      if (day !== undefined) entry.listedUnder = day;
      // A time that a day holds is a slot, even at midnight.
      if (day !== undefined && hasKeyIn(fields, DAY_KEYS)) entry.midnight = false;
      if (moment.end === null)
        this.#warn(path, 'Its end cannot be read or is before its start, so only its start counts.');
      if (!this.#isBlocked && (moment.days ?? 1) > 1)
        this.#warn(path, 'It lasts several days, and only its first is offered.');
      this.#entries.push(entry);
    } catch (error) {
      if (!(error instanceof DateError)) throw error;
      const holderDate = dateNamedIn(fields);
      if (holderDate) this.#leaveOutSlot(path, { ...wholeDayOf(holderDate), sent: fields, state }, error.message);
      else this.#refuse(path, error.message);
    }
  }

  /** A slot that cannot be read is not offered. If it was meant to close a time, its whole day closes. */
  #leaveOutSlot(path: PropertyKey[], day: Entry, cause: string): void {
    const closesDay = this.#isBlocked || day.state === 'blocked';
    if (closesDay) this.#entries.push(day);
    const effect = closesDay ? 'Its whole day is closed' : 'Not offered';
    const why = cause === UNREADABLE ? 'cannot be read. Send a time such as 14:30' : cause;
    this.#warn(path, `${effect}: this ${why}.`);
  }

  #warn(path: PropertyKey[], message: string): void {
    warnAt([this.#name, ...path], message);
  }

  #pastLimit(limit: 'maxItems' | 'maxRows', cause: string): Error {
    return pastLimit(this.#limits, limit, cause, `client_side_data.uiData.${this.#name}`);
  }
}
