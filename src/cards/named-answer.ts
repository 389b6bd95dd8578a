import { isDeepStrictEqual } from 'node:util';
import { isAbsent } from '../fields/reading.ts';
import { Problem } from '../lib/problem.ts';
import { type AnswerInput, checkAnswer } from './answer.ts';
import type { Card } from './card.ts';
import { findChoices, type Naming, namesChoice } from './choices.ts';
import type { ViewContext } from './layout.ts';

/** As `checkAnswer`, for an input that may name its option by `position` or `label`. */
export function checkNamedAnswer(
  card: Card,
  input: AnswerInput & Naming,
  context: ViewContext,
): ReturnType<typeof checkAnswer> {
  if (input.action === 'cancel' || !namesChoice(input)) return checkAnswer(card, input, context);
  const checkNamed = () => checkAnswer(card, { ...input, value: namedValue(card, input, context) }, context);
  if (isAbsent(input.value)) return checkNamed();

  // Some programs post a whole option, or words of their own as its label. Only another option's name is a conflict.
  const checked = checkAnswer(card, input, context);
  try {
    if (isDeepStrictEqual(checkNamed().value, checked.value)) return checked;
  } catch (error) {
    if (error instanceof Problem) return checked;
    throw error;
  }
  throw new Problem(422, 'The value is of one option, and the position or label of another. Send only one of them.');
}

/** The value of the option that is named. It refuses an input that names none, with the options. */
export function namedValue({ layout, data }: Card, naming: Naming, context: ViewContext): unknown {
  const offer = layout.builtIn ? layout.answer?.options?.(data, context) : undefined;
  if (!offer?.options.length) throw new Problem(422, 'This card has no list of options. Answer it with a "value".');
  const options = offer.options.map((each, index) => ({
    ...each,
    position: offer.isUnordered ? undefined : index + 1,
  }));
  const values = findChoices(options, naming, offer.several).map(({ value }) => value);
  return values.length > 1 ? values : values[0];
}
