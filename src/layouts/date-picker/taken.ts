import { plainKey } from '../../fields/date.ts';
import { readFlag } from '../../fields/flag.ts';
import { memoizeKey } from '../../fields/normalize.ts';
import { isAbsent } from '../../fields/reading.ts';
import { isRecord } from '../../lib/json.ts';

/** A field's reason why a day or slot may not be bookable. */
interface Objection {
  path: PropertyKey[];
  understood: boolean;
}

const whole = (pattern: string): RegExp => new RegExp(`^(?:${pattern})$`);

const OPEN = 'available|avail|free|open|bookable|reservable|selectable|vacant|enabled|active';
const CLOSED =
  `(?:not?|non|un|in)(?:${OPEN}|availability)|(?:fully|already|over)?booked(?:out|up)?|taken|reserved|busy|blocked|full|` +
  'filled|sold(?:out)?|occupied|disabled|closed|cancell?ed|held|(?:on)?hold|locked|expired|past|outofoffice|outofstock';
const UNITS =
  '(?:spot|seat|slot|place|space|invitee|ticket|room|table|opening|attendee|guest|appointment)s?|capacity|count|' +
  'quantity|qty|stock|inventory|vacancies';

const OPEN_FLAG = whole(`(?:${OPEN})(?:for(?:booking|sale)|tobook|now)?|can(?:book|bebooked|reserve)`);
const CLOSED_FLAG = whole(CLOSED);
const HOLDER = whole('(?:booked|reserved|taken|held)(?:by|at)');
const STATUS = whole(
  '(?:booking|reservation|availability|freebusy|appointment|timeslot|spot|seat|session|event|current)?(?:status|state)(?:code)?|availability|showas|freebusy',
);
const REMAINING = whole(
  `(?:num|numberof)?(?:(?:remaining|available|free|open)(?:${UNITS})|(?:${UNITS})?(?:remaining|left)|` +
    `(?:${UNITS})(?:available|free|open)|vacancies|spots|slots|openings|stock|inventory)`,
);
const CAPACITY = whole(`capacity|seats|places|spaces|(?:max|total)(?:${UNITS}|bookings)`);
const USED = whole(
  `(?:booked|reserved|taken)(?:${UNITS})?|(?:${UNITS})(?:booked|reserved|taken)|bookings|bookingcount`,
);
/** Objects that describe the slot itself. The status of a `doctor` or a `payment` says nothing of it. */
const PART = whole('booking|reservation|slot|attributes|properties|fields|meta(?:data)?|details|data|info|flags');
const ADDRESS = whole('city|zip|zipcode|postalcode|country|address');
const STATUS_TEXT = whole('code|value|name|type|label|text');

const OPEN_STATUS = whole(
  `${OPEN}|ok|true|yes|y|instock|limited(?:availability)?|low|few(?:left)?|(?:almost|nearly)full|` +
    'partial(?:ly(?:booked|available))?|(?:not|un)(?:booked|reserved|taken|occupied|blocked)|(?:available|open)forbooking',
);
const CLOSED_STATUS = whole(`${CLOSED}|false|no|n|none|off|holiday|pending|tentative|waitlist(?:ed)?|oof`);
/** A `type` is mostly the kind of appointment, so only these words count against it. */
const TAKEN_TYPE = whole('busy|blocked|booked|reserved|taken|unavailable');
const DEEPEST = 3;

/** `is_slot_booked` is `booked`. */
const availabilityKey = memoizeKey((key): string => {
  return plainKey(key).replace(/^(?:is|has)?(?:(?:slot|day|date)(?!s)(?=.))?(?:is)?/, '');
});

/** Whether a field of this name says if its slot can be booked. */
export const isAvailabilityKey = memoizeKey((key): boolean => {
  const name = availabilityKey(key);
  return [OPEN_FLAG, CLOSED_FLAG, HOLDER, STATUS, REMAINING, CAPACITY, USED].some((sign) => sign.test(name));
});

/** Whether `objectionsTo` reads a field of this name. */
const bearsOnBooking = memoizeKey(
  (key): boolean =>
    isAvailabilityKey(key) ||
    [PART, ADDRESS, /^(?:type|kind|total|max)$/].some((sign) => sign.test(availabilityKey(key))),
);

/** Whether a list of this name holds times that are taken, as `bookedSlots` does. */
export function namesTakenTimes(key: string): boolean {
  return CLOSED_FLAG.test(plainKey(key).replace(/(?:time)?(?:slots|times|hours|periods)$/, ''));
}

/** Every field that says, or may say, that this day or slot cannot be booked. */
export function objectionsTo(slot: Record<string, unknown>, path: PropertyKey[], depth = 0): Objection[] {
  const fields = Object.keys(slot)
    .filter(bearsOnBooking)
    .map((key) => ({ key, name: availabilityKey(key), value: slot[key] }));
  if (fields.length === 0) return [];
  const countIn = (sign: RegExp): number | undefined =>
    fields.map(({ name, value }) => (sign.test(name) ? countOf(value) : undefined)).find((n) => n !== undefined);
  const capacity = countIn(CAPACITY) ?? (depth > 0 ? countIn(/^(?:total|max)$/) : undefined);
  const isCounted = (capacity ?? countIn(REMAINING) ?? countIn(/^available$/)) !== undefined;
  const hasAddress = fields.some(({ name }) => ADDRESS.test(name));

  return fields.flatMap(({ key, name, value }): Objection[] => {
    if (isAbsent(value)) return [];
    const at = [...path, key];
    const objects = (isTaken: boolean | undefined): Objection[] =>
      isTaken === false ? [] : [{ path: at, understood: isTaken === true }];
    if (HOLDER.test(name)) return objects(readFlag(value) !== false);
    if (name === 'type' || name === 'kind') return objects(TAKEN_TYPE.test(plainKey(textOf(value))));
    // A `state` may be part of an address, as in TX.
    if (name === 'state' && (hasAddress || /^(?!NO|NA)[A-Z]{2}$/.test(textOf(value)))) return [];
    if (Array.isArray(value)) {
      return STATUS.test(name) && name !== 'availability' ? value.flatMap((word) => objects(saysTaken(word))) : [];
    }
    if (isRecord(value)) {
      if (depth >= DEEPEST || !(isAvailabilityKey(key) || PART.test(name))) return [];
      const inner = objectionsTo(value, at, depth + 1);
      if (!(STATUS.test(name) || OPEN_FLAG.test(name) || CLOSED_FLAG.test(name))) return inner;
      if (Object.keys(value).some(isAvailabilityKey)) return inner;
      const word = Object.entries(value).find(([key, word]) => STATUS_TEXT.test(plainKey(key)) && textOf(word));
      return objects(word && STATUS.test(name) ? saysTaken(word[1]) : undefined);
    }

    const count = countOf(value);
    if (count !== undefined) {
      if (USED.test(name) && isCounted) return objects(capacity !== undefined && count >= capacity);
      if (CLOSED_FLAG.test(name)) return objects(count !== 0);
      const isRoom = name === 'availability' || [OPEN_FLAG, REMAINING, CAPACITY].some((sign) => sign.test(name));
      if (isRoom) return objects(count <= 0);
      // Each API numbers its statuses in its own way.
      return STATUS.test(name) ? objects(undefined) : [];
    }
    if (CLOSED_FLAG.test(name)) return objects(flagOf(value) ?? saysTaken(value));
    if (OPEN_FLAG.test(name) || STATUS.test(name)) return objects(saysTaken(value));
    return REMAINING.test(name) ? objects(saysTaken(value) === true) : [];
  });
}

/** `undefined` where the word is not understood. */
function saysTaken(value: unknown): boolean | undefined {
  if (typeof value !== 'string' && typeof value !== 'boolean') return undefined;
  const flag = flagOf(value);
  if (flag !== undefined) return !flag;
  const word = plainKey(String(value));
  return OPEN_STATUS.test(word) ? false : CLOSED_STATUS.test(word) || undefined;
}

function flagOf(value: unknown): boolean | undefined {
  const letter = textOf(value).toLowerCase();
  return readFlag(value) ?? (/^[ytnf]$/.test(letter) ? /[yt]/.test(letter) : undefined);
}

function textOf(value: unknown): string {
  return typeof value === 'string' ? value.trim() : '';
}

function countOf(value: unknown): number | undefined {
  if (typeof value === 'number') return value;
  return /^-?\d+(?:\.\d+)?$/.test(textOf(value)) ? Number(value) : undefined;
}
