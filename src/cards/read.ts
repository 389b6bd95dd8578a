import { closest, distance } from 'fastest-levenshtein';
import { z } from 'zod';
import { keyTreeOf } from '../fields/key-tree.ts';
import { type MatchedKeys, matchKeys } from '../fields/keys.ts';
import { isAbsent, item, leaveOut, type ReadContext, reader, readWith } from '../fields/reading.ts';
import { text } from '../fields/text.ts';
import { canonicalLocale } from '../lib/intl.ts';
import { isRecord } from '../lib/json.ts';
import { describeIssues, type Issue, Problem } from '../lib/problem.ts';
import { ofText } from '../lib/text-length.ts';
import { cardKeyOf, misplacedWarnings, ROOT } from './card-key.ts';
import type { Layout } from './layout.ts';
import { findLayout, type Layouts } from './registry.ts';

/** A tool response that has been read and can be drawn for any viewer. */
export interface Card {
  toolType: string;
  layout: Layout;
  data: unknown;
  title: string | undefined;
  subtitle: string | undefined;
  locale: string | undefined;
  speech: { text: string; lang: string | undefined } | undefined;
  /** What a custom schema threw. */
  fault?: unknown;
  /** The generic view stands in for the layout that was meant, and so shows keys that the tool never meant to show. */
  isFallback: boolean;
  /** Its layout has cut `data`. */
  isShortened: boolean;
  /** The limit `maxCardBytes` of the app that read it. */
  maxBytes: number;
  /** The cards of a stack, at the positions at which they were sent. One that was left out leaves a gap. */
  parts?: (Card | undefined)[];
  asGeneric(): Card;
}

export interface Reading {
  /** Absent where the response has no `client_side_data`. */
  card?: Card;
  warnings: Issue[];
}

type Path = PropertyKey[];
type MayRefuse = (layout: Layout, problem: Problem) => boolean;

/** Only these refuse data that does not fit. Tools used the other names for shapes of their own before we did. */
const STRICT_LAYOUTS = new Set(['searchResults', 'productList', 'datePicker', 'dataTable', 'contactCard']);
/** These refuse only data that is past a limit. */
const LIMITED_LAYOUTS = new Set(['summary', 'choiceList', 'form']);
/** Cuecard picks these by itself, so they are never suggested to a tool. */
const OWN_LAYOUTS = new Set(['generic', 'toolApproval']);
const CONVERSATIONAL_LENGTH = 600;
const TYPO_DISTANCE = 2;

const locale = reader(
  (value) => (typeof value === 'string' && canonicalLocale(value)) || leaveOut('is no language tag'),
);
const noToolType = { error: 'must name a layout, such as "productList"' };

const envelope = z.object(
  {
    toolType: z.string(noToolType).trim().min(1, ofText(noToolType.error)).max(200, ofText(noToolType.error)),
    audioResponse: item({ text, lang: locale }, 'text').optional(),
    metadata: item({ title: text, subtitle: text, locale }).optional(),
    uiData: z.unknown().optional(),
  },
  { error: 'must be an object' },
);

const compiledEnvelope = z.compile(envelope);
const envelopeKeys = { ...keyTreeOf(envelope, true), needed: ['toolType', 'uiData'], content: ['uiData'] };
const spoken = envelope.pick({ audioResponse: true, metadata: true });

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
  const sent = envelopeOf(response)?.value;
  return isRecord(sent) ? speechIn(readWith(spoken, sent, [ROOT], context).data) : undefined;
}

function speechIn({ audioResponse: audio, metadata }: z.output<typeof spoken>): Card['speech'] {
  return audio?.text ? { text: audio.text, lang: audio.lang ?? metadata?.locale } : undefined;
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
    const { card, warnings } = readEnvelope(matched, path, layouts, context, () => false);
    const meant = findLayout(layouts, card.toolType);
    if (meant?.answer) return leftOut('a card in a stack cannot take an answer. Send it as a result of its own.');
    if (meant?.builtIn && meant.parts) return leftOut('a stack cannot hold another.');
    if (card.speech) warnings.push(warning([...path, 'audioResponse'], "Only the stack's own is spoken."));
    return { card: { ...card, speech: undefined }, warnings };
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    return leftOut(describeIssues(error.errors.slice(0, 3)));
  }
}

function readEnvelope(
  matched: MatchedKeys,
  path: Path,
  layouts: Layouts,
  context: ReadContext,
  mayRefuse: MayRefuse,
): Required<Reading> {
  const uiPath = [...path, 'uiData'];
  const { data: sent, warnings } = readMatched(compiledEnvelope, matched, path, context);
  const { toolType, audioResponse: audio, metadata } = sent;

  const known = findLayout(layouts, toolType);
  if (!known) warnings.push(unknownToolType(toolType, path, layouts));
  if (audio?.text && audio.text.length > CONVERSATIONAL_LENGTH) {
    const message = `Over ${CONVERSATIONAL_LENGTH} characters is long to listen to. Say less, and let the card show the rest.`;
    warnings.push(warning([...path, 'audioResponse', 'text'], message));
  }

  const uiData = isAbsent(sent.uiData) ? {} : sent.uiData;
  const cardIn = (layout: Layout, data: unknown): Card => ({
    toolType,
    layout,
    ...fitted(layout, data),
    maxBytes: context.limits.maxCardBytes,
    title: metadata?.title,
    subtitle: metadata?.subtitle,
    locale: metadata?.locale,
    speech: speechIn(sent),
    isFallback: known ? layout !== known : distance(toolType, nearestName(toolType, layouts)) <= TYPO_DISTANCE,
    asGeneric: () => cardIn(layouts.fallback, uiData),
  });
  const layout = known ?? layouts.generic;
  const keys = matchKeys(layout.keys, uiData, uiPath);
  // Under another spelling, the name may be the tool's own, for another shape.
  const isRespelled = known !== undefined && known.name !== toolType;
  try {
    if (isRespelled && keys.isForeign) throw new Problem(422, 'The keys do not fit.', keys.warnings);
    const ui = readUiData(layout, uiData, keys, uiPath, context);
    const card = cardIn(layout, ui.data);
    return { card, warnings: [...warnings, ...ui.warnings, ...shortenedWarnings(card, uiPath)] };
  } catch (error) {
    const card = cardIn(layouts.fallback, uiData);
    if (!(error instanceof Problem)) return { card: { ...card, fault: error }, warnings };
    const mayBeToolsOwn = isRespelled || matched.isContentRespelled || (layout.builtIn && keys.isContentRespelled);
    if (!mayBeToolsOwn && mayRefuse(layout, error)) throw error;
    const message = `It does not fit this layout, so the generic view is drawn. ${describeIssues(error.errors.slice(0, 3))}`;
    return { card, warnings: [...warnings, warning(uiPath, message), ...shortenedWarnings(card, uiPath)] };
  }
}

function fitted(layout: Layout, data: unknown): Pick<Card, 'data' | 'isShortened'> {
  const shortened = layout.builtIn ? layout.shorten?.(data) : undefined;
  return { data: shortened ?? data, isShortened: shortened !== undefined };
}

function shortenedWarnings({ isShortened }: Card, path: Path): Issue[] {
  const message = 'It is too long for one card, so it is drawn shortened. Send less.';
  return isShortened ? [warning(path, message)] : [];
}

function readUiData(
  layout: Layout,
  uiData: unknown,
  matched: MatchedKeys,
  path: Path,
  context: ReadContext,
): { data: unknown; warnings: Issue[] } {
  try {
    return readMatched(layout.schema, matched, path, context);
  } catch (error) {
    if (matched.value === uiData || !(error instanceof Problem)) throw error;
    // Without its list, a built-in card would mislead: a calendar would offer every day.
    if (layout.builtIn && matched.isContentRespelled) throw error;
    // What a schema takes as it was sent is not refused for a key that was respelled.
    try {
      const { data, warnings } = readWith(layout.schema, uiData, path, context);
      const message = `Keys in another case are not read, because they do not fit. ${describeIssues(error.errors.slice(0, 3))}`;
      return { data, warnings: [warning(path, message), ...warnings] };
    } catch {
      throw error;
    }
  }
}

function readMatched<Schema extends z.ZodType>(
  schema: Schema,
  matched: MatchedKeys,
  path: PropertyKey[],
  context: ReadContext,
): { data: z.output<Schema>; warnings: Issue[] } {
  try {
    const { data, warnings } = readWith(schema, matched.value, path, context);
    return { data, warnings: [...matched.warnings, ...warnings] };
  } catch (error) {
    if (error instanceof Problem && error.status === 422) error.errors.push(...matched.suggestions);
    throw error;
  }
}

function unknownToolType(toolType: string, path: Path, layouts: Layouts): Issue {
  const nearest = nearestName(toolType, layouts);
  const message = `No layout has this name, so the generic view is drawn. The nearest is "${nearest}".`;
  return warning([...path, 'toolType'], message);
}

function nearestName(toolType: string, layouts: Layouts): string {
  const names = [...layouts.byName.keys()].filter((name) => !OWN_LAYOUTS.has(name));
  return closest(toolType, names);
}

function warning(path: Path, message: string): Issue {
  return { path: z.core.toDotPath(path), message };
}
