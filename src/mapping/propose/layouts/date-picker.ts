import type { MappingDraft, Proposal, Proposer, TemplateJson } from '../draft.ts';
import { count, has, isDistinct, pick, type Role, siblingsOf, without } from '../evidence/pick.ts';
import { TITLE } from '../evidence/roles.ts';
import { timePath } from '../evidence/times.ts';
import { isNumeric } from '../sample/kinds.ts';
import { expression } from '../sample/paths.ts';
import type { Field } from '../sample/profile.ts';
import type { List } from '../sample/sample.ts';
import { ending, mentioning, named } from '../sample/words.ts';

const OFFER = /slot|availab|\bfree\b|opening|bookable|suggestion|\bspots?\b|\btimes\b/;
const TAKEN = mentioning('busy|booked|blocked|unavailable|reserved|taken');
const START: Role = {
  names: [mentioning('start|starts|begin|from|starttime'), named('|time|date ?time|slot|at'), ending('time|date|day')],
  kinds: ['time', 'clock'],
  not: mentioning('end|ends|created|updated|modified|expires'),
};
const END: Role = { names: [mentioning('end|ends|to|until|finish|endtime')], kinds: ['time', 'clock'] };
const MINUTES: Role = { names: [ending('duration(?: in)? min(?:ute)?s?|minutes')], kinds: ['number'] };
const ZONE: Role = {
  names: [ending('time ?zone|tz')],
  fits: ({ values }) => /^(?:UTC|\w+\/[\w/]+)$/.test(`${values[0]}`),
};

/** What says that a slot cannot be booked, under the key by which a `datePicker` reads it. */
const SIGNS: Record<string, Role> = {
  available: { names: [named('(?:is )?(?:available|free|bookable|open)')], kinds: ['flag', 'number'] },
  booked: {
    names: [named('(?:is )?(?:booked|reserved|taken|busy|blocked|full|sold out|unavailable)')],
    kinds: ['flag'],
  },
  status: { names: [named('status|state|availability')], kinds: ['text'] },
  spotsLeft: {
    names: [/remaining|vacancies|\bleft$|(?:slots|spots|seats) available|available \w+s$/],
    kinds: ['number'],
  },
};

export const proposeDatePicker: Proposer = ({ lists }) =>
  lists.flatMap((list): Proposal[] => {
    const { fields, outer } = list;
    const start = pick(fields, START);
    if (!start || start.depth > 2 || start.list) return [];
    const days = outer && lists.find((each) => each.each === outer.list.each);
    const day = start.kind === 'clock' ? dayFor(list, days) : undefined;
    if (start.kind === 'clock' && !day) return [];

    const isTaken = TAKEN.test(list.name);
    const isNamed =
      isTaken || OFFER.test(list.keys.join(' ')) || has(fields, /slot|^(?:is )?(?:available|bookable)$/, 1);
    const hasSign = Object.values(SIGNS).some((role) => pick(fields, role)?.values.some(isAboutBooking));
    const isMeasured = fields.some(
      ({ kind, name }) => kind === 'number' && !/duration|minutes|slot|spot|availab/.test(name),
    );
    const hasWords = pick(fields, TITLE) ?? has(fields, /description|message/);
    const isBare =
      !isMeasured &&
      (day || isDistinct(start)) &&
      !hasWords &&
      (pick(fields, END) ?? (fields.length <= 2 && !isNumeric(start.values[0] ?? '')));
    const isBesideFigures = fields.length === 1 && lists.some((other) => isParallel(other, list));
    if (!(isNamed || hasSign || isBare) || isBesideFigures) return [];

    // Spans of time that the response is about stay slots, though each names a place or a price.
    const isSpans =
      OFFER.test(list.name) && !isTaken && list.prominence > 0.9 && start.depth === 0 && pick(fields, END);
    const signs =
      count(isNamed, isNamed, isSpans, isSpans, hasSign, isBare, outer, /\d:\d/.test(`${start.values[0]}`)) -
      count(isTaken, hasWords);
    const write: Proposal['write'] = (draft) => ({
      uiData: { [isTaken ? 'blockedDates' : 'availableDates']: writeSlots(list, start, day, draft) },
    });
    return [{ toolType: 'datePicker', score: (0.68 + signs * 0.04) * (isNamed ? 1 : list.prominence), list, write }];
  });

function isAboutBooking(value: unknown): boolean {
  return /^(?:available|free|busy|booked|unavailable)$/i.test(String(value));
}

function isParallel({ items, fields }: List, list: List): boolean {
  return items.length === list.items.length && fields.length === 1 && fields[0]?.kind === 'number';
}

interface Day {
  field: Field;
  /** The list of days, where each has its own slots. */
  days?: List;
}

/** Where times of day get their day: beside them, from the item that lists them, or from around the list. */
function dayFor({ fields, around }: List, days: List | undefined): Day | undefined {
  const role: Role = { names: [named('|date|day'), ending('date|day')], kinds: ['time'] };
  const [own, outer] = [pick(fields, role), days && pick(days.fields, role)];
  if (!own && outer && days) return { field: outer, days };
  const field = own ?? pick(around, role);
  return field && { field };
}

function writeSlots(list: List, start: Field, day: Day | undefined, draft: MappingDraft): TemplateJson {
  const { fields, around, outer } = list;
  const end = pick(without(fields, start), { ...END, kinds: [start.kind] });
  const zone = pick(siblingsOf(start, fields), ZONE);
  const outerZone = pick(around, ZONE);
  const isZoned = /(?:Z|[+-]\d\d:?\d\d|^\d+)$/.test(`${start.values[0]}`) || !/\d:\d/.test(`${start.values[0]}`);
  const slot = {
    // One slot with no time would refuse the whole calendar.
    $if: draft.wherePresent(start),
    start: expression(timePath(start, draft)),
    end: end && expression(timePath(end, draft)),
    durationMinutes: end ? undefined : draft.value(pick(fields, MINUTES)),
    timeZone: isZoned ? undefined : (draft.value(zone) ?? (outerZone && draft.outside(outerZone))),
    id: draft.value(pick(fields, { names: [named('(?:slot )?id')], fits: isDistinct })),
    ...Object.fromEntries(Object.entries(SIGNS).map(([key, role]) => [key, draft.value(pick(fields, role))])),
  };
  if (day?.days && outer) {
    return { $each: day.days.each, date: draft.value(day.field), slots: { $each: outer.path || '@', ...slot } };
  }
  const date = day && (fields.includes(day.field) ? draft.value(day.field) : draft.outside(day.field));
  return { $each: list.each, date, ...slot };
}
