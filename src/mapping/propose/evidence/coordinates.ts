import type { MappingDraft } from '../draft.ts';
import { element, expression } from '../sample/paths.ts';
import type { Field } from '../sample/profile.ts';
import { ending, mentioning } from '../sample/words.ts';
import { pick, ranked, siblingsOf } from './pick.ts';

type Writer = (draft: MappingDraft) => { latitude: string | undefined; longitude: string | undefined };

const CORNER = mentioning('viewport|bounds|bbox|bounding ?box|northeast|southwest|min|max|top|bottom|btm|delta');
const PAIR = ending('coordinates|coords?|center|centre|position|location|point|geo|loc|lat ?lo?ng?|lo?ng? ?lat');

/** What writes a record's position, or `undefined` where it has none. */
export function findCoordinates(fields: Field[]): Writer | undefined {
  return inTwoFields(fields) ?? inPair(fields) ?? inText(fields);
}

function within(limit: number): (field: Field) => boolean {
  return ({ values }) => values.every((value) => Math.abs(Number(value)) <= limit);
}

function inTwoFields(fields: Field[]): Writer | undefined {
  const names = [ending('lat|latitude'), /(?:location|geometry|position|coordinates?) y$/];
  for (const latitude of ranked(fields, { names, not: CORNER, fits: within(90) })) {
    const longitude = pick(siblingsOf(latitude, fields), {
      names: [ending('lng|lon|long|longitude|x')],
      fits: within(180),
    });
    if (longitude) return (draft) => ({ latitude: draft.value(latitude), longitude: draft.value(longitude) });
  }
  return undefined;
}

function inPair(fields: Field[]): Writer | undefined {
  const isPair = ({ list, path }: Field): boolean =>
    (list?.length === 2 || list?.length === 3) && !path.endsWith('][0]');
  const pair = pick(fields, { names: [PAIR], kinds: ['number'], not: CORNER, fits: isPair });
  if (!pair) return undefined;
  const isLatitudeFirst = /lat ?lo?ng?$/.test(pair.name);
  return (draft) => {
    const [first, second] = [draft.value(pair), expression(element(pair.list?.path ?? '', 1))];
    if (isLatitudeFirst) return { latitude: first, longitude: second };
    if (!/geometry|lo?ng? ?lat/.test(pair.name) && within(90)(pair)) {
      draft.note(`${pair.list?.path} is read as [longitude, latitude], as in GeoJSON. Swap them if it is not.`);
    }
    return { latitude: second, longitude: first };
  };
}

function inText(fields: Field[]): Writer | undefined {
  const fits = ({ values }: Field): boolean =>
    values.every((each) => /^-?\d\d?\.\d+, ?-?\d{1,3}\.\d+$/.test(`${each}`));
  const text = pick(fields, { names: [PAIR], fits });
  if (!text) return undefined;
  return (draft) => {
    const part = (index: number): string => expression(`split(${draft.path(text)} || '', ',')[${index}]`);
    return { latitude: part(0), longitude: part(1) };
  };
}
