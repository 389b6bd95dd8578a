import { z } from 'zod';
import { Action, readActions } from '../fields/actions.ts';
import type { ReadContext } from '../fields/reading.ts';
import { readText } from '../fields/text.ts';
import { isRecord } from '../lib/json.ts';
import type { Issue } from '../lib/problem.ts';
import type { Card } from './card.ts';
import type { CardItem, CardVariant, Layout } from './layout.ts';
import { cutText } from './shorten.ts';

const MAX_WARNINGS = 100;
/** An item's name is repeated in its buttons' markup, and in each press. */
const LONGEST_NAME = 200;

type Content = Pick<Card, 'layout' | 'data'>;

export function itemsOf({ layout, data }: Content): CardItem[] {
  if (hasHooks(layout) && typeof layout.items === 'function') return layout.items(data);
  return layout.findsActions ? holdersOfActions(data, []) : [];
}

export function variantsOf({ layout, data }: Content): CardVariant[] {
  return hasHooks(layout) && typeof layout.variants === 'function' ? layout.variants(data) : [];
}

/** A custom layout that draws no actions may use the names of these hooks for things of its own. */
function hasHooks({ builtIn, findsActions }: Layout): boolean {
  return builtIn || findsActions;
}

/** Tells each item's actions which item they are on, and returns the kinds of all the card's actions. */
export function placeActions(content: Content, own: Action[]): Set<Action['kind']> {
  const kinds = new Set(own.map(({ kind }) => kind));
  for (const [index, { name, actions = [] }] of itemsOf(content).entries()) {
    for (const action of actions) {
      action.item = { position: index + 1, name: name && cutText(name, LONGEST_NAME) };
      kinds.add(action.kind);
    }
  }
  return kinds;
}

/** A copy of a custom layout's data in which each `actions` is read, so that the layout needs no schema for them. */
export function readNestedActions(
  layout: Layout,
  root: unknown,
  rootPath: PropertyKey[],
  context: ReadContext,
): { data: unknown; warnings: Issue[] } {
  const warnings: Issue[] = [];
  function visit(value: unknown, path: PropertyKey[]): unknown {
    if (path.at(-1) === 'actions' && !isReadActions(value)) {
      const read = readActions(value, path, context);
      warnings.push(...read.warnings);
      return read.data;
    }
    if (Array.isArray(value)) return value.map((child, index) => visit(child, [...path, index]));
    if (!isPlain(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, child]) => [key, visit(child, [...path, key])]));
  }
  return { data: layout.findsActions ? visit(root, rootPath) : root, warnings: warnings.slice(0, MAX_WARNINGS) };
}

/** Warns of buttons in a built-in layout's `uiData`, where nothing reads them, in place of a guess at another key. */
export function withMisplacedActions(
  warnings: Issue[],
  layout: Layout,
  uiData: unknown,
  uiPath: PropertyKey[],
): Issue[] {
  const known = layout.builtIn ? layout.keys?.keys : undefined;
  const sent: unknown = isRecord(uiData) && known && !known.has('actions') && uiData.actions;
  if (!Array.isArray(sent) || !sent.some((each) => isRecord(each) && 'label' in each)) return warnings;
  const path = z.core.toDotPath([...uiPath, 'actions']);
  const message = `Left out: a card's own "actions" stand beside "uiData", not in it.`;
  return [...warnings.filter((each) => each.path !== path), { path, message }];
}

/** In a list of which any object has actions, all are items, so that a position is the one that the visitor sees. */
function holdersOfActions(value: unknown, found: CardItem[], isItem = holdsActions(value)): CardItem[] {
  if (isItem && isPlain(value)) {
    const actions = isReadActions(value.actions) ? value.actions : undefined;
    found.push({ name: readText(value.name ?? value.title ?? value.label), actions });
  }
  if (!isPlain(value) && !Array.isArray(value)) return found;
  const listsItems = Array.isArray(value) ? value.some(holdsActions) : undefined;
  for (const child of Object.values(value)) holdersOfActions(child, found, listsItems);
  return found;
}

function holdsActions(value: unknown): boolean {
  return isPlain(value) && isReadActions(value.actions) && value.actions.length > 0;
}

function isReadActions(value: unknown): value is Action[] {
  return Array.isArray(value) && value.every((each) => each instanceof Action);
}

/** A custom schema may make dates and other instances, which a copy would break. */
function isPlain(value: unknown): value is Record<string, unknown> {
  return isRecord(value) && Object.getPrototypeOf(value) === Object.prototype;
}
