import { closest, distance } from 'fastest-levenshtein';
import { z } from 'zod';
import { actions } from '../fields/actions.ts';
import { flag } from '../fields/flag.ts';
import { keyTreeOf } from '../fields/key-tree.ts';
import { type MatchedKeys, matchKeys } from '../fields/keys.ts';
import { isAbsent, item, leaveOut, type ReadContext, reader, readWith } from '../fields/reading.ts';
import { text } from '../fields/text.ts';
import { canonicalLocale } from '../lib/intl.ts';
import { isRecord } from '../lib/json.ts';
import { describeIssues, type Issue, Problem } from '../lib/problem.ts';
import { ofText } from '../lib/text-length.ts';
import { askBySchema } from './ask-by-schema.ts';
import type { Card, Reading } from './card.ts';
import { ROOT } from './card-key.ts';
import { placeActions, readNestedActions, withMisplacedActions } from './items.ts';
import type { Layout } from './layout.ts';
import { misplacedMetadata } from './misplaced-metadata.ts';
import { findLayout, type Layouts } from './registry.ts';

export type Path = PropertyKey[];
export type MayRefuse = (layout: Layout, problem: Problem) => boolean;

/** Cuecard picks these by itself, so they are never suggested to a tool. */
const OWN_LAYOUTS = new Set(['generic', 'toolApproval']);
const CONVERSATIONAL_LENGTH = 600;
const TYPO_DISTANCE = 2;
const LONGEST_KEY = 256;

const locale = reader(
  (value) => (typeof value === 'string' && canonicalLocale(value)) || leaveOut('is no language tag'),
);
const key = reader((value) =>
  /^(string|number)$/.test(typeof value) && String(value).length <= LONGEST_KEY
    ? String(value).toWellFormed()
    : leaveOut(`is no text of at most ${LONGEST_KEY} characters`),
);
const metadataKeys = { title: text, subtitle: text, locale, key, numbered: flag };
const METADATA_KEYS = Object.keys(metadataKeys) as (keyof typeof metadataKeys)[];
/** In `uiData`, a `key` or a `locale` is more likely the data's own. */
const HEADING_KEYS = ['title', 'subtitle'] as const;
const noToolType = { error: 'must name a layout, such as "productList"' };

export const envelope = z.object(
  {
    toolType: z.string(noToolType).trim().min(1, ofText(noToolType.error)).max(200, ofText(noToolType.error)),
    audioResponse: item({ text, lang: locale }, 'text').optional(),
    metadata: item(metadataKeys).optional(),
    uiData: z.unknown().optional(),
    actions,
    answerSchema: z.unknown().optional().describe('A JSON Schema. It makes a toolType with no layout take an answer.'),
  },
  { error: 'must be an object' },
);

const compiledEnvelope = z.compile(envelope);
export const envelopeKeys = { ...keyTreeOf(envelope, true), needed: ['toolType', 'uiData'], content: ['uiData'] };
const spoken = envelope.pick({ audioResponse: true, metadata: true });

/** What a `client_side_data` says aloud, even if it cannot be drawn. */
export function readSpeech(sent: unknown, context: ReadContext): Card['speech'] {
  return isRecord(sent) ? speechIn(readWith(spoken, sent, [ROOT], context).data) : undefined;
}

function speechIn({ audioResponse: audio, metadata }: z.output<typeof spoken>): Card['speech'] {
  return audio?.text ? { text: audio.text, lang: audio.lang ?? metadata?.locale } : undefined;
}

/** Reads one `client_side_data`, or one card of a stack, which is at `path` of the response. */
export function readEnvelope(
  matched: MatchedKeys,
  path: Path,
  layouts: Layouts,
  context: ReadContext,
  mayRefuse: MayRefuse,
  isInStack = false,
): Required<Reading> {
  const { data: sent, warnings } = readMatched(compiledEnvelope, matched, path, context);
  const unset = METADATA_KEYS.filter((name) => sent.metadata?.[name] === undefined);
  warnings.push(...misplacedMetadata(unset, envelopeKeys, matched, path));
  const known = findLayout(layouts, sent.toolType);
  const content = readContent(sent, known, matched, path, layouts, context, mayRefuse);
  let { card } = content;
  if (!isAbsent(sent.answerSchema)) {
    const schemaPath = [...path, 'answerSchema'];
    if (isInStack) warnings.push(warning(schemaPath, 'Left out: a card in a stack cannot take an answer.'));
    else if (known)
      warnings.push(warning(schemaPath, `Left out: "${known.name}" has a layout. Use a toolType of your own.`));
    else {
      const asking = askBySchema(card, sent.answerSchema, schemaPath, layouts, context.limits);
      card = asking.card;
      warnings.push(...asking.warnings);
    }
  }
  if (!known && card === content.card) warnings.push(unknownToolType(sent.toolType, path, layouts));
  return { card, warnings: [...warnings, ...content.warnings] };
}

function readContent(
  sent: z.output<typeof envelope>,
  known: Layout | undefined,
  matched: MatchedKeys,
  path: Path,
  layouts: Layouts,
  context: ReadContext,
  mayRefuse: MayRefuse,
): Required<Reading> {
  const uiPath = [...path, 'uiData'];
  const { toolType, audioResponse: audio, metadata } = sent;
  const warnings: Issue[] = [];
  if (audio?.text && audio.text.length > CONVERSATIONAL_LENGTH) {
    const message = `Over ${CONVERSATIONAL_LENGTH} characters is long to listen to. Say less, and let the card show the rest.`;
    warnings.push(warning([...path, 'audioResponse', 'text'], message));
  }

  const uiData = isAbsent(sent.uiData) ? {} : sent.uiData;
  const cardIn = (layout: Layout, data: unknown): Card => ({
    toolType,
    layout,
    ...contentOf(layout, data, sent.actions ?? []),
    maxBytes: context.limits.maxCardBytes,
    title: metadata?.title,
    subtitle: metadata?.subtitle,
    locale: metadata?.locale,
    key: metadata?.key,
    numbered: metadata?.numbered === true,
    speech: speechIn(sent),
    isFallback: known ? layout !== known : distance(toolType, nearestName(toolType, layouts)) <= TYPO_DISTANCE,
    asGeneric: () => cardIn(layouts.fallback, uiData),
  });
  const layout = known ?? layouts.generic;
  const keys = matchKeys(layout.keys, uiData, uiPath);
  // A toolType that matches a layout only in another case may be the tool's own name, for data of another shape.
  const isRespelled = known !== undefined && known.name !== toolType;
  try {
    if (isRespelled && keys.isForeign) throw new Problem(422, 'The keys do not fit.', keys.warnings);
    const ui = readUiData(layout, uiData, keys, uiPath, context);
    const nested = readNestedActions(layout, ui.data, uiPath, context);
    const card = cardIn(layout, nested.data);
    const uiWarnings = withMisplacedActions(ui.warnings, layout, uiData, uiPath);
    const unset = HEADING_KEYS.filter((name) => card[name] === undefined);
    if (layout.builtIn) warnings.push(...misplacedMetadata(unset, layout.keys, keys, uiPath));
    return { card, warnings: [...warnings, ...uiWarnings, ...nested.warnings, ...shortenedWarnings(card, uiPath)] };
  } catch (error) {
    const card = cardIn(layouts.fallback, uiData);
    if (!(error instanceof Problem)) return { card: { ...card, fault: error }, warnings };
    const mayBeToolsOwn = isRespelled || matched.isContentRespelled || (layout.builtIn && keys.isContentRespelled);
    if (!mayBeToolsOwn && mayRefuse(layout, error)) throw error;
    const message = `It does not fit this layout, so the generic view is drawn. ${describeIssues(error.errors.slice(0, 3))}`;
    return { card, warnings: [...warnings, warning(uiPath, message), ...shortenedWarnings(card, uiPath)] };
  }
}

function contentOf(
  layout: Layout,
  whole: unknown,
  own: Card['actions'],
): Pick<Card, 'data' | 'isShortened' | 'actions' | 'actionKinds'> {
  const shortened = layout.builtIn ? layout.shorten?.(whole) : undefined;
  const data = shortened ?? whole;
  return { data, isShortened: shortened !== undefined, actions: own, actionKinds: placeActions({ layout, data }, own) };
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
    // Try again with the keys as they were sent: respelling one must not refuse data that fitted before.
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

export function unknownToolType(toolType: string, path: Path, layouts: Layouts): Issue {
  const nearest = nearestName(toolType, layouts);
  const message = `No layout has this name, so the generic view is drawn. The nearest is "${nearest}".`;
  return warning([...path, 'toolType'], message);
}

function nearestName(toolType: string, layouts: Layouts): string {
  const names = [...layouts.byName.keys()].filter((name) => !OWN_LAYOUTS.has(name));
  return closest(toolType, names);
}

export function warning(path: Path, message: string): Issue {
  return { path: z.core.toDotPath(path), message };
}
