import { z } from 'zod';
import { type MatchedKeys, matchKeys } from '../fields/keys.ts';
import { isAbsent, type ReadContext } from '../fields/reading.ts';
import { isRecord } from '../lib/json.ts';
import { describeIssues, Problem } from '../lib/problem.ts';
import type { Card, Reading } from './card.ts';
import { cardKeyOf, misplacedWarnings, ROOT } from './card-key.ts';
import { envelope, envelopeKeys, type MayRefuse, type Path, readEnvelope, readSpeech, warning } from './envelope.ts';
import type { Layout } from './layout.ts';
import { findLayout, type Layouts } from './registry.ts';

/**
 * Only these refuse data that does not fit. The others fall back to the generic view: a tool may use their
 * names too.
 */
const STRICT_LAYOUTS = new Set(['searchResults', 'productList', 'datePicker', 'dataTable', 'contactCard']);
/** These refuse only data that is past a limit. */
const LIMITED_LAYOUTS = new Set(['summary', 'choiceList', 'form']);
export const toolResponseSchema = z.looseObject({ [ROOT]: envelope.optional() });

/** Reads a tool's response, or throws the `Problem` that refuses it. */
export function readCard(response: unknown, layouts: Layouts, context: ReadContext): Reading {
  try {
    return read(response, layouts, context, refusesNewResult);
  } catch (error) {
    // Under another spelling, the key may be the tool's own, and mean something else.
    const key = cardKeyOf(response) ?? ROOT;
    if (key === ROOT || !(error instanceof Problem)) throw error;
    return { warnings: [{ path: key, message: `Nothing is drawn. ${describeIssues(error.errors.slice(0, 3))}` }] };
  }
}

function refusesNewResult({ builtIn, name }: Layout, { status }: Problem): boolean {
  return !builtIn || STRICT_LAYOUTS.has(name) || (status === 413 && LIMITED_LAYOUTS.has(name));
}

/** Reads a response that was accepted once. If its layout no longer takes it, the generic view does. */
export function rereadCard(response: unknown, layouts: Layouts, context: ReadContext): Card | undefined {
  try {
    return read(response, layouts, context, () => false).card;
  } catch (error) {
    if (cardKeyOf(response) === ROOT || !(error instanceof Problem)) throw error;
    return undefined;
  }
}

/** What a refused response still has to say. */
export function speechOf(response: unknown, context: ReadContext): Card['speech'] {
  return readSpeech(envelopeOf(response)?.value, context);
}

/** The layout that a response asks for, known even if it is then refused. */
export function layoutNameOf(response: unknown, layouts: Layouts): string {
  const sent = envelopeOf(response)?.value;
  if (!isRecord(sent)) return 'none';
  return ((typeof sent.toolType === 'string' && findLayout(layouts, sent.toolType)) || layouts.generic).name;
}

function envelopeOf(response: unknown): MatchedKeys | undefined {
  const key = cardKeyOf(response);
  return key && isRecord(response) ? matchKeys(envelopeKeys, response[key], [ROOT]) : undefined;
}

function read(response: unknown, layouts: Layouts, context: ReadContext, mayRefuse: MayRefuse): Reading {
  const matched = envelopeOf(response);
  if (!matched) return { warnings: misplacedWarnings(response) };
  const { card, warnings } = readEnvelope(matched, [ROOT], layouts, context, mayRefuse);
  const sentParts = card.layout.builtIn ? card.layout.parts?.(card.data) : undefined;
  if (!sentParts) return { card, warnings };
  const parts = sentParts.map((sent, index) => readPart(sent, [ROOT, 'uiData', 'cards', index], layouts, context));
  return {
    card: {
      ...card,
      parts: parts.map((part) => part.card && { ...part.card, locale: part.card.locale ?? card.locale }),
    },
    warnings: [...warnings, ...parts.flatMap((part) => part.warnings)],
  };
}

/** Nothing in one part of a stack refuses the whole. */
function readPart(sent: unknown, path: Path, layouts: Layouts, context: ReadContext): Reading {
  const leftOut = (cause: string): Reading => ({ warnings: [warning(path, `Left out: ${cause}`)] });
  if (isAbsent(sent)) return { warnings: [] };
  try {
    const matched = envelopeOf(sent) ?? matchKeys(envelopeKeys, sent, path);
    const { card, warnings } = readEnvelope(matched, path, layouts, context, () => false, true);
    const meant = findLayout(layouts, card.toolType);
    if (meant?.answer) return leftOut('a card in a stack cannot take an answer. Send it as a result of its own.');
    if (meant?.builtIn && meant.parts) return leftOut('a stack cannot hold another.');
    if (card.speech) warnings.push(warning([...path, 'audioResponse'], "Only the stack's own is spoken."));
    if (card.key) warnings.push(warning([...path, 'metadata', 'key'], "Only the stack's own counts."));
    return { card: { ...card, speech: undefined, key: undefined }, warnings };
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    return leftOut(describeIssues(error.errors.slice(0, 3)));
  }
}
