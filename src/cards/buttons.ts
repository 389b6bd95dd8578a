import type { Action } from '../fields/actions.ts';
import { Problem } from '../lib/problem.ts';
import type { Card } from './card.ts';
import { itemsOf, variantsOf } from './items.ts';
import type { CardVariant } from './layout.ts';
import { withParts } from './parts.ts';

/** A button's address is `part.item.index`. Part 0 is no card of a stack, and item 0 is the card itself. */
export function addressOf({ item, index }: Action, part = 0): string {
  return `${part}.${item?.position ?? 0}.${index}`;
}

/** A button that is being pressed, as its stored card has it. */
interface Button {
  action: Action;
  /** The card that it is on, which may be one of a stack. */
  card: Card;
  variant: CardVariant | undefined;
  /** Its own text, or else its label with what it is about. */
  text: string;
}

/** Finds a button by its address. `variant` is an index into the card's variants. */
export function findButton(whole: Card, address: string, variant?: number): Button {
  const [part = 0, position = 0] = address.split('.').map(Number);
  const card = part === 0 ? whole : whole.parts?.[part - 1];
  const actions = card && (position === 0 ? card.actions : itemsOf(card)[position - 1]?.actions);
  const action = actions?.find((each) => each.kind !== 'url' && addressOf(each, part) === address);
  if (!card || !action) throw new Problem(404, 'This card has no such button.');
  const picked = pickedVariant(variantsOf(card), variant);
  const subject = action.item?.name ?? (card.layout.builtIn ? card.layout.subject?.(card.data) : undefined);
  const about = [subject, picked?.label].filter(Boolean).join(', ');
  return { action, card, variant: picked, text: action.text ?? (about ? `${action.label}: ${about}` : action.label) };
}

function pickedVariant(variants: CardVariant[], index: number | undefined): CardVariant | undefined {
  const refuse = (message: string): Problem => new Problem(422, message, [{ path: 'variant', message }]);
  if (index === undefined) {
    if (variants.length > 0) throw refuse('A variant must be picked before this button is pressed.');
    return undefined;
  }
  const variant = variants[index];
  if (!variant) throw refuse('This card has no such variant.');
  if (variant.isSoldOut) throw refuse('This variant is sold out.');
  return variant;
}

export function hasActions(card: Card, kind?: Action['kind']): boolean {
  return withParts(card).some(({ actionKinds }) => (kind ? actionKinds.has(kind) : actionKinds.size > 0));
}
