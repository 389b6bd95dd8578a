import { Problem } from '../lib/problem.ts';
import type { Card } from './card.ts';
import { type Controls, type StackView, stackViewSchema, type View, viewSchema } from './controls.ts';

/** What differs between the viewer of a stack and of one of its cards. */
interface Placement {
  id: string;
  view?: StackView;
  part?: number | undefined;
  controls?: Controls | undefined;
}

/** The card of a stack at a position from 1. A card that is no stack, or no position, gives the card itself. */
function partOf(card: Card, position: number | undefined): Card {
  if (!card.parts || position === undefined) return card;
  const part = card.parts[position - 1];
  if (!part) throw new Problem(404, 'This stack has no such card.');
  return part;
}

/** The view that a query asks for. Only a stack has the keys that name its cards. */
export function viewFor(card: Card, query: unknown): StackView {
  return (card.parts ? stackViewSchema : viewSchema).parse(query);
}

/** A stack's cards and itself, or a card alone. */
export function withParts(card: Card): Card[] {
  return [card, ...(card.parts ?? []).filter((part) => part !== undefined)];
}

/** Each card of a stack, with its own ids, view and controls. */
export function placeParts<Viewer extends Placement>(card: Card, viewer: Viewer): { card: Card; viewer: Viewer }[] {
  const views = viewsOfParts(card.parts?.length ?? 0, viewer.view ?? {});
  return (card.parts ?? []).flatMap((part, index) => {
    if (!part) return [];
    const controls = viewer.controls?.forPart(index + 1, encodeViews(views.with(index, {})));
    return {
      card: part,
      viewer: { ...viewer, id: `${viewer.id}-p${index + 1}`, view: views[index], part: index + 1, controls },
    };
  });
}

/** Through htmx a card of a stack is swapped alone, so only it is drawn. */
export function narrowToPart<Viewer extends Placement>(card: Card, viewer: Viewer): { card: Card; viewer: Viewer } {
  const part = partOf(card, viewer.view?.part);
  return placeParts(card, viewer).find((placed) => placed.card === part) ?? { card, viewer };
}

/** A site that passes on no `part` still gets working controls, which then move all the cards together. */
function viewsOfParts(count: number, { part, parts, ...own }: StackView): View[] {
  const others = [...new URLSearchParams(parts)];
  return Array.from({ length: count }, (_, index) => {
    if (part === undefined || part === index + 1) return own;
    const prefix = `${index + 1}.`;
    const fields = others.flatMap(([key, value]) =>
      key.startsWith(prefix) ? [[key.slice(prefix.length), value]] : [],
    );
    return viewSchema.parse(Object.fromEntries(fields));
  });
}

function encodeViews(views: View[]): string {
  const fields = views.flatMap((view, index) =>
    Object.entries(view).flatMap(([key, value]): [string, string][] =>
      value === undefined ? [] : [[`${index + 1}.${key}`, `${value}`]],
    ),
  );
  return new URLSearchParams(fields).toString();
}
