import { z } from 'zod';
import type { Action } from '../fields/actions.ts';
import { Problem } from '../lib/problem.ts';
import { addressOf } from './buttons.ts';
import type { Card } from './card.ts';
import { asSpoken, type Choice, textOf } from './choices.ts';
import { itemsOf, variantsOf } from './items.ts';
import type { CardVariant } from './layout.ts';
import { withParts } from './parts.ts';

/** Where an item or a variant is on its card. */
export interface ItemAddress {
  /** From 1 for a card of a stack, and otherwise 0. */
  part: number;
  /** From 1, in its own card. */
  item: number;
  /** The index of the variant, if it is one. */
  variant?: number | undefined;
}

/** An item or a variant of a card that asks nothing. */
export interface ItemChoice extends Choice {
  address: ItemAddress;
  /** The item's name. For a variant, its product's. */
  name: string | undefined;
  variant?: CardVariant;
  actions: Action[];
}

export const pickedItemSchema = z.object({
  call: z.string(),
  position: z.int().optional(),
  label: z.string().optional().describe("The item's name, or the variant's label."),
  name: z.string().optional().describe("The item's name. For a variant, its product's."),
  variant: z.unknown().optional().describe("The variant's value."),
  buttons: z.array(z.string()).describe('The labels that `press` takes.'),
  visitorButtons: z.array(z.string()).optional().describe('Those that only the visitor can press.'),
});

export type PickedItem = z.output<typeof pickedItemSchema>;

export function hasItems(card: Card): boolean {
  return withParts(card).some((part) => itemsOf(part).length > 0);
}

/** Positions are the numbers that a stack's cards show. If none shows any, they run on from card to card. */
export function itemChoicesOf(whole: Card): ItemChoice[] {
  if (!whole.parts) return choicesOfPart(whole, 0);
  const isNumbered = whole.parts.some((part) => showsNumbers(part));
  const choices = whole.parts.flatMap((part, index) =>
    (part ? choicesOfPart(part, index + 1) : []).map((choice) => ({
      ...choice,
      position: showsNumbers(part) ? choice.position : undefined,
      // Two products may have variants of the same label.
      ...(choice.variant && choice.name && { label: `${choice.name} ${choice.label ?? ''}`.trim() }),
    })),
  );
  return isNumbered ? choices : choices.map((choice, index) => ({ ...choice, position: index + 1 }));
}

function showsNumbers(card: Card | undefined): boolean {
  return card !== undefined && (card.numbered || card.layout.alwaysNumbered === true) && hasItems(card);
}

function choicesOfPart(card: Card, part: number): ItemChoice[] {
  // Where a card is about one thing, its own buttons are that thing's.
  const own = card.layout.builtIn && card.layout.subject ? card.actions : [];
  const items = itemsOf(card).map(({ name, actions = [] }, index) => ({
    address: { part, item: index + 1 },
    position: index + 1,
    label: name,
    name,
    actions: [...actions, ...own],
  }));
  const [product] = items;
  const variants = variantsOf(card);
  if (!product || variants.length === 0) return items;
  return variants.map((variant, index) => ({
    ...product,
    address: { ...product.address, variant: index },
    position: index + 1,
    label: variant.label,
    aliases: variant.label ? [variant.label, `${product.name ?? ''} ${variant.label}`] : [],
    variant,
  }));
}

/** Only what the screen shows, and a variant's value. A button's tool and arguments are left out. */
export function describeItem(call: string, { position, label, name, variant, actions }: ItemChoice): PickedItem {
  const labelsOf = (forVisitor: boolean): string[] =>
    actions.flatMap((action) => (isForVisitorOnly(action) === forVisitor ? action.label : []));
  const visitorButtons = labelsOf(true);
  return {
    call,
    position,
    label,
    name,
    variant: variant?.value,
    buttons: labelsOf(false),
    visitorButtons: visitorButtons.length > 0 ? visitorButtons : undefined,
  };
}

/** The server can press a button for the agent or a tool, unless the visitor is to confirm it. */
function isForVisitorOnly({ kind, confirm }: Action): boolean {
  return kind === 'url' || kind === 'page' || confirm !== undefined;
}

/** The item's button that has this label, with its address. */
export function findItemButton(choice: ItemChoice, label: unknown): { action: Action; button: string } {
  const refuse = (message: string): Problem => new Problem(422, message, [{ path: 'press', message }]);
  const wanted = asSpoken(textOf(label) ?? '');
  const [action, other] = choice.actions.filter((each) => asSpoken(each.label) === wanted);
  if (!action) {
    const labels = choice.actions.map((each) => `"${each.label}"`).join(', ');
    throw refuse(labels ? `This item has no such button. Its buttons are: ${labels}.` : 'This item has no buttons.');
  }
  const ask = 'Ask the visitor to press it on the screen.';
  if (other) throw refuse(`This item has several buttons called "${action.label}". ${ask}`);
  if (action.kind === 'url') throw refuse(`"${action.label}" is a link, which only the visitor can follow. ${ask}`);
  if (action.kind === 'page') throw refuse(`"${action.label}" works only in the visitor's own page. ${ask}`);
  return { action, button: addressOf(action, choice.address.part) };
}
