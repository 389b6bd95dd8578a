import type { CardTemplate, MappingDraft, Proposer } from '../draft.ts';
import { findAddress, writeAddress } from '../evidence/address.ts';
import { isMoney } from '../evidence/money.ts';
import { averageLength, count, has, pick, type Role, ranked, varies, without } from '../evidence/pick.ts';
import { STATUS, TITLE } from '../evidence/roles.ts';
import { WHEN, writeTime } from '../evidence/times.ts';
import type { Field } from '../sample/profile.ts';
import type { List } from '../sample/sample.ts';
import { ending, mentioning, named } from '../sample/words.ts';

const HISTORY = mentioning(
  'event|history|histories|tracking|trackinfo|track|activity|activities|checkpoint|scan|timeline|log|update|statuses',
  'transition|change|changelog|audit|milestone|movement|progress|step|trace',
);
const HAPPENING = mentioning('event|action|activity|checkpoint|scan|occurred|happened|actor');
const TRACKING_NUMBER = ending(
  'tracking ?(?:number|code|no|id|reference)|awb(?: code| number)?|waybill|shipment number',
);

const WHAT: Role = {
  names: [
    named('(?:event |status |scan |checkpoint |activity )?(?:message|description|details?|text|title|summary)'),
    ending('message|description|(?:status|tracking) details?|activity|body|note|comment|remarks?'),
    named('event|action|(?:event|action|status) (?:name|type|label)|name|label'),
    ending('status|state|event|action|type|title'),
  ],
  kinds: ['text'],
  not: mentioning('location|address|repository|actor|user|author|country|exception'),
};
const WHO: Role = {
  names: [/^(?:actor|author|user|creator|by|created by)(?: (?:display name|name|login|username))?$/],
  kinds: ['text'],
};
/** A date that cards cannot read is still worth showing as it is written. */
const WRITTEN_TIME: Role = {
  names: [ending('date|time|date ?time|timestamp')],
  kinds: ['text'],
  fits: ({ values }) => values.every((value) => /\d/.test(String(value))),
};

export const proposeTimeline: Proposer = ({ lists }) =>
  lists.flatMap((list) => {
    const { fields, around } = list;
    const time = pick(fields, WHEN) ?? pick(fields, WRITTEN_TIME);
    const near = fields.filter(({ depth, path }) => depth <= 1 && !/\[0\]\./.test(path));
    const what =
      pick(
        near.filter(({ fill }) => fill > 0.7),
        WHAT,
      ) ?? pick(fields, WHAT);
    if (!time || !what || time.depth > 2) return [];
    const own = fields.filter(({ depth }) => depth === 0);
    const isNamed = HISTORY.test(list.name);
    const isTracked = around.some(({ name }) => TRACKING_NUMBER.test(name));
    const isBrief = own.length <= 6 && !pick(own, TITLE) && !fields.some(isMoney) && !has(fields, named('id'));
    const isMeasured =
      fields.filter(({ kind, fill }) => kind === 'number' && fill > 0.9).length > 1 ||
      (!varies(what) && list.items.length > 1);
    const signs = count(isNamed, isNamed, isTracked, has(fields, HAPPENING), has(own, named('event|action')), isBrief);
    // A history of payments is read for its amounts, which a timeline has no place for.
    if (own.some((field) => isMoney(field) && !/total/.test(field.name)) && !isTracked) return [];
    if (!isNamed && !isTracked && pick(own, TITLE) && pick(own, STATUS)) return [];
    if (signs < (isBrief && !isMeasured ? 1 : 2)) return [];
    const weight = isTracked ? 1 : Math.max(list.prominence, isNamed && !list.outer ? 0.85 : 0);
    const score = (0.66 + signs * 0.05 + Math.min(list.items.length, 5) * 0.004) * weight;
    return { toolType: 'timeline', score, list, write: (draft) => writeTimeline(list, time, what, draft) };
  });

function writeTimeline(list: List, time: Field, what: Field, draft: MappingDraft): CardTemplate {
  const { fields, around } = list;
  const number = pick(around, { names: [TRACKING_NUMBER, named('number'), named('name|title|subject')] });
  const id = pick(around, { names: [named('id')], fits: ({ values }) => /^[A-Z\d]{8,}$/.test(`${values[0]}`) });
  const others = ranked(without(fields, what), WHAT).filter(({ values }) => values.join() !== what.values.join());
  const [headline, detail] = isLong(what) && others[0] && !isLong(others[0]) ? [others[0], what] : [what, undefined];
  const more = others.find((field) => field !== headline && field.values.some((value) => `${value}`.includes(' ')));
  return {
    metadata: {
      title: draft.value(number ?? id),
      subtitle: draft.value(pick(around, { names: [named('(?:carrier|courier)(?: name)?')], kinds: ['text'] })),
    },
    uiData: {
      status: draft.value(pick(around, STATUS)),
      events: {
        $each: list.each,
        time: writeTime(time, fields, draft),
        title: draft.value(headline, headline.fill < 1 ? others[0] : undefined),
        description: draft.value(detail ?? more ?? pick(fields, WHO)),
        location: writeAddress(findAddress(fields), draft),
      },
    },
  };
}

function isLong(field: Field): boolean {
  return averageLength(field) > 70;
}
