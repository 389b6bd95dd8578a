import { type Answer, answerInputOfForm, checkAnswer } from '../cards/answer.ts';
import { findButton } from '../cards/buttons.ts';
import type { Card } from '../cards/card.ts';
import { Controls, type StackView } from '../cards/controls.ts';
import { contextFor, drawCard, drawReceipt, type Viewer } from '../cards/draw.ts';
import { narrowToPart, viewFor } from '../cards/parts.ts';
import { rereadCard } from '../cards/read.ts';
import { Problem } from '../lib/problem.ts';
import type { Renderer } from '../render/render.ts';
import type { Example } from './examples.ts';

/** An example's card, or the card of its stack that the view names. Nothing that is done with it is stored. */
export interface ShownExample {
  card: Card;
  viewer: Viewer;
}

/** An example whose controls fetch it again through htmx, as they do in the widget. */
export function showExample(
  { layouts, limits, log }: Renderer,
  { id, response }: Example,
  { baseUrl, locale, view = {} }: { baseUrl: string; locale: string; view?: StackView },
): ShownExample | undefined {
  const card = rereadCard(response, layouts, { baseUrl, limits });
  if (!card) return undefined;
  const controls = new Controls(`${baseUrl}gallery/${id}?locale=${locale}`, true);
  const onFault = (err: unknown, layout: string): void =>
    log?.error({ err, layout }, 'A layout failed, so the generic view was drawn');
  return narrowToPart(card, { id, baseUrl, locale, view: viewFor(card, view), controls, onFault });
}

/** The receipt and what the agent would get, or else the card with its errors. */
export function answerExample({ card, viewer }: ShownExample, form: URLSearchParams): { html: string; sent?: object } {
  const input = answerInputOfForm(card, form);
  try {
    const sent = checkAnswer(card, input, contextFor(card, viewer));
    const answer: Answer = { ...sent, id: viewer.id, call: viewer.id, tool: card.toolType, source: 'widget' };
    return { html: drawReceipt(card, viewer, answer, { focus: true }), sent };
  } catch (error) {
    if (!(error instanceof Problem) || error.status !== 422) throw error;
    return { html: drawCard(card, { ...viewer, rejected: { value: input.value, errors: error.errors } }) };
  }
}

/** What a press of the button at this address would send. */
export function pressExample({ card }: ShownExample, address: string, variantIndex: number | undefined): object {
  const { action, variant, text } = findButton(card, address, variantIndex);
  return { action: 'press', name: action.target, value: action.value, variant: variant?.value, text };
}
