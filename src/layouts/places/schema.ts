import { z } from 'zod';
import { actions } from '../../fields/actions.ts';
import { address } from '../../fields/address.ts';
import { image } from '../../fields/image.ts';
import { link } from '../../fields/link.ts';
import { phone } from '../../fields/phone.ts';
import { rating } from '../../fields/rating.ts';
import { isAbsent, item, list, warnAt } from '../../fields/reading.ts';
import { text } from '../../fields/text.ts';
import { isRecord } from '../../lib/json.ts';
import { coordinateFields, locate } from './coordinates.ts';
import { distance, lacksUnit } from './distance.ts';

const place = item(
  {
    name: text,
    description: text,
    address,
    formattedAddress: address,
    ...coordinateFields,
    distance,
    rating,
    phone,
    image,
    url: link,
    actions,
  },
  'name',
);

export type Place = NonNullable<z.output<typeof place>>;

const NO_PLACES = 'must be an object with "places"';

export const schema = z.preprocess(
  (sent, context) => {
    const isForeign = isRecord(sent) && !('places' in sent) && !Object.values(sent).every(isAbsent);
    if (isForeign) context.addIssue(NO_PLACES);
    return sent;
  },
  z.object({ places: list(place).transform(checkPlaces).optional() }, { error: NO_PLACES }),
);

function checkPlaces(places: Place[] | undefined, context: z.RefinementCtx): Place[] | undefined {
  if (places?.length && !places.some(isIdentified)) {
    context.addIssue('must hold a place with a "name", an "address" or coordinates');
  }
  for (const [index, each] of places?.entries() ?? []) {
    const { mistake } = locate(each);
    if (mistake) warnAt(['places', index], `It gets no pin, because ${mistake}.`);
    if (lacksUnit(each.distance)) {
      warnAt(['places', index, 'distance'], 'It is shown with no unit. Send text such as "1.2 km", or {value, unit}.');
    }
  }
  return places;
}

/** A value that was left out is still a placeholder here, so each is told by its type. */
function isIdentified(each: Place): boolean {
  return (
    typeof each.name === 'string' || Boolean(each.address?.lines ?? each.formattedAddress?.lines ?? locate(each).point)
  );
}
