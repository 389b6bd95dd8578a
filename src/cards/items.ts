import { Action, actions } from '../fields/actions.ts';
import { type ReadContext, readWith } from '../fields/reading.ts';
import { readText } from '../fields/text.ts';
import { isRecord } from '../lib/json.ts';
import type { Issue } from '../lib/problem.ts';
import type { Card } from './card.ts';
import type { CardItem, CardVariant, Layout } from './layout.ts';

const MOST_WARNINGS = 100;

type Content = Pick<Card, 'layout' | 'data'>;

export function itemsOf({ layout, data }: Content): CardItem[] {
  if (layout.builtIn) return layout.items?.(data) ?? [];
  return layout.findsActions ? holdersOfActions(data, []) : [];
}

export function variantsOf({ layout, data }: Content): CardVariant[] {
  return (layout.builtIn && layout.variants?.(data)) || [];
}

/** Tells each item's actions which item they are on, and returns the kinds of all the card's actions. */
export function placeActions(content: Content, own: Action[]): Set<Action['kind']> {
  const kinds = new Set(own.map(({ kind }) => kind));
  for (const [index, { name, actions = [] }] of itemsOf(content).entries()) {
    for (const action of actions) {
      action.item = { position: index + 1, name };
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
      const read = readWith(actions, value, path, context);
      warnings.push(...read.warnings);
      return read.data;
    }
    if (Array.isArray(value)) return value.map((child, index) => visit(child, [...path, index]));
    if (!isPlain(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, child]) => [key, visit(child, [...path, key])]));
  }
  return { data: layout.findsActions ? visit(root, rootPath) : root, warnings: warnings.slice(0, MOST_WARNINGS) };
}

function holdersOfActions(value: unknown, found: CardItem[]): CardItem[] {
  if (isPlain(value) && isReadActions(value.actions)) {
    found.push({ name: readText(value.name ?? value.title ?? value.label), actions: value.actions });
  }
  if (isPlain(value) || Array.isArray(value)) for (const child of Object.values(value)) holdersOfActions(child, found);
  return found;
}

function isReadActions(value: unknown): value is Action[] {
  return Array.isArray(value) && value.every((each) => each instanceof Action);
}

/** A custom schema may make dates and other instances, which a copy would break. */
function isPlain(value: unknown): value is Record<string, unknown> {
  return isRecord(value) && Object.getPrototypeOf(value) === Object.prototype;
}
