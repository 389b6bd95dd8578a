import { closest, distance } from 'fastest-levenshtein';
import { z } from 'zod';
import { isAbsent, item, leaveOut, type ReadContext, reader, readWith } from '../fields/reading.ts';
import { text } from '../fields/text.ts';
import { canonicalLocale } from '../lib/intl.ts';
import { isRecord } from '../lib/json.ts';
import { describeIssues, type Issue, Problem } from '../lib/problem.ts';
import type { Layout } from './layout.ts';
import type { Layouts } from './registry.ts';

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
  asGeneric(): Card;
}

export interface Reading {
  /** Absent where the response has no `client_side_data`. */
  card?: Card;
  warnings: Issue[];
}

const ROOT = 'client_side_data';
/** Only these refuse data that does not fit. Tools used the other names for shapes of their own before we did. */
const STRICT_LAYOUTS = new Set(['searchResults', 'productList', 'datePicker', 'dataTable', 'contactCard']);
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
    toolType: z.string(noToolType).trim().min(1, noToolType).max(200, noToolType),
    audioResponse: item({ text, lang: locale }, 'text').optional(),
    metadata: item({ title: text, subtitle: text, locale }).optional(),
    uiData: z.unknown().optional(),
  },
  { error: 'must be an object' },
);

const compiledEnvelope = z.compile(envelope);
const spoken = envelope.pick({ audioResponse: true, metadata: true });

export const toolResponseSchema = z.looseObject({ [ROOT]: envelope.optional() });

/** Reads a tool's response, or throws the `Problem` that refuses it. */
export function readCard(response: unknown, layouts: Layouts, context: ReadContext): Reading {
  return read(response, layouts, context, (layout) => !layout.builtIn || STRICT_LAYOUTS.has(layout.name));
}

/** Reads a response that was accepted once. If its layout no longer takes it, the generic view does. */
export function rereadCard(response: unknown, layouts: Layouts, context: ReadContext): Card | undefined {
  return read(response, layouts, context, () => false).card;
}

/** What a refused response still has to say. */
export function speechOf(response: unknown, context: ReadContext): Card['speech'] {
  const sent = isRecord(response) && response[ROOT];
  return isRecord(sent) ? speechIn(readWith(spoken, sent, [ROOT], context).data) : undefined;
}

function speechIn({ audioResponse: audio, metadata }: z.output<typeof spoken>): Card['speech'] {
  return audio?.text ? { text: audio.text, lang: audio.lang ?? metadata?.locale } : undefined;
}

/** The layout that a response asks for, known even if it is then refused. */
export function layoutNameOf(response: unknown, layouts: Layouts): string {
  const sent = isRecord(response) && response[ROOT];
  if (!isRecord(sent)) return 'none';
  return ((typeof sent.toolType === 'string' && layouts.byName.get(sent.toolType)) || layouts.generic).name;
}

function read(
  response: unknown,
  layouts: Layouts,
  context: ReadContext,
  mayRefuse: (layout: Layout) => boolean,
): Reading {
  if (!isRecord(response) || response[ROOT] == null) return { warnings: misplacedWarnings(response) };
  const { data: sent, warnings } = readWith(compiledEnvelope, response[ROOT], [ROOT], context);
  const { toolType, audioResponse: audio, metadata } = sent;

  const known = layouts.byName.get(toolType);
  if (!known) warnings.push(unknownToolType(toolType, layouts));
  if (audio?.text && audio.text.length > CONVERSATIONAL_LENGTH) {
    const message = `Over ${CONVERSATIONAL_LENGTH} characters is long to listen to. Say less, and let the card show the rest.`;
    warnings.push({ path: `${ROOT}.audioResponse.text`, message });
  }

  const uiData = isAbsent(sent.uiData) ? {} : sent.uiData;
  const cardIn = (layout: Layout, data: unknown): Card => ({
    toolType,
    layout,
    data,
    title: metadata?.title,
    subtitle: metadata?.subtitle,
    locale: metadata?.locale,
    speech: speechIn(sent),
    isFallback: known ? layout !== known : distance(toolType, nearestName(toolType, layouts)) <= TYPO_DISTANCE,
    asGeneric: () => cardIn(layouts.fallback, uiData),
  });
  const layout = known ?? layouts.generic;
  try {
    const ui = readWith(layout.schema, uiData, [ROOT, 'uiData'], context);
    return { card: cardIn(layout, ui.data), warnings: [...warnings, ...ui.warnings] };
  } catch (error) {
    const card = cardIn(layouts.fallback, uiData);
    if (!(error instanceof Problem)) return { card: { ...card, fault: error }, warnings };
    if (error.status === 413 || mayRefuse(layout)) throw error;
    const message = `It does not fit this layout, so the generic view is drawn. ${describeIssues(error.errors.slice(0, 3))}`;
    return { card, warnings: [...warnings, { path: `${ROOT}.uiData`, message }] };
  }
}

function unknownToolType(toolType: string, layouts: Layouts): Issue {
  const nearest = nearestName(toolType, layouts);
  const message = `No layout has this name, so the generic view is drawn. The nearest is "${nearest}".`;
  return { path: `${ROOT}.toolType`, message };
}

function nearestName(toolType: string, layouts: Layouts): string {
  const names = [...layouts.byName.keys()].filter((name) => !OWN_LAYOUTS.has(name));
  return closest(toolType, names);
}

/** A response with no card is no error, but these shapes were surely meant to draw one. */
function misplacedWarnings(response: unknown): Issue[] {
  const warn = (cause: string): Issue[] => [{ path: ROOT, message: `Nothing is drawn: ${cause}.` }];
  if (typeof response === 'string' && response.includes(ROOT)) return warn('the response was JSON-encoded twice');
  if (!isRecord(response)) return [];
  if ('clientSideData' in response) return warn(`the key is spelled "${ROOT}"`);
  return 'toolType' in response ? warn(`"toolType" and "uiData" belong inside "${ROOT}"`) : [];
}
