import { AsyncLocalStorage } from 'node:async_hooks';
import { z } from 'zod';
import { type Limits, pastLimit } from '../config/limits.ts';
import { isRecord } from '../lib/json.ts';
import { type Issue, issuesOf, Problem } from '../lib/problem.ts';
import { declareCheck, declareKeys } from './key-tree.ts';

/** What readers know besides the value. Nothing here differs between two viewers of one card. */
export interface ReadContext {
  limits: Limits;
  baseUrl?: string | undefined;
  currency?: string | undefined;
  /** The tools that a button may call. Absent where Cuecard calls none itself, and any name will do. */
  cardTools?: readonly string[] | undefined;
  /** Where data or a model may have written the card: the only actions that may call a tool or the page. */
  spelledOut?: ReadonlySet<object> | undefined;
}

/** Stands in zod's output for an unusable value until `readWith` has noted its path and removed it. */
class LeftOut {
  readonly cause: string | undefined;

  constructor(cause: string | undefined) {
    this.cause = cause;
  }
}

/** `holders` are the objects around a value, the nearest first: as they were read, and last the root as it was sent. */
type Settle = (holders: Record<string, unknown>[], context: ReadContext) => object | undefined;

interface ReadingState {
  context: ReadContext;
  /** Where the value being read is in the tool's response. */
  path: PropertyKey[];
  warnings: Issue[];
  leftOut: boolean;
  /** The values that wait for the objects around them. */
  unsettled?: Map<object, Settle>;
}

const MAX_ISSUES = 100;

// zod gives a transform no context, and a custom layout may call `fields.link.parse` inside its own transform.
const readingScope = new AsyncLocalStorage<ReadingState>();

function currentReading(): ReadingState {
  const current = readingScope.getStore();
  if (!current) throw new Error("Field readers run only inside a layout's schema.");
  return current;
}

/** The conversation's settings, for a transform that combines fields. */
export function readContext(): ReadContext {
  return currentReading().context;
}

/**
 * Makes a field reader: a zod schema for an optional value. `null`, `""` and `[]` are absent and never reach `read`,
 * which returns the value, or `leaveOut(cause)`, or `refuse(cause)`. If it reads an object, `keys` names the keys that
 * may be sent in any case.
 *
 * @example
 * const size = reader((value) => (typeof value === 'number' ? value : leaveOut('is not a number')));
 */
export function reader<T>(
  read: (value: unknown, context: ReadContext, refuse: (cause: string) => never) => T,
  keys?: readonly string[],
) {
  const schema = z.unknown().transform((value, zod): T | undefined => {
    if (isAbsent(value)) return undefined;
    return read(value, currentReading().context, (message) => {
      zod.issues.push({ code: 'custom', message, input: value });
      return z.NEVER;
    });
  });
  if (keys) declareKeys(schema.out, { names: keys });
  return schema.optional();
}

/**
 * Drops the value, with a warning if there is a cause. Return it straight from a reader, and combine fields in the
 * layout's `view`: an object's own zod transform would still see the placeholder. Causes never quote the value,
 * because they are logged.
 */
export function leaveOut(cause?: string): undefined {
  currentReading().leftOut = true;
  return new LeftOut(cause) as unknown as undefined;
}

/** For a value whose meaning depends on keys around it. Once all is read, what `settle` returns takes its place. */
export function settleLater<Value extends object>(value: Value, settle: Settle): Value {
  const state = currentReading();
  state.unsettled = (state.unsettled ?? new Map()).set(value, settle);
  return value;
}

/** Warns of a value that is still used. `path` is from the root of the layout's schema, and `message` is a sentence. */
export function warnAt(path: PropertyKey[], message: string): void {
  const { warnings, path: root } = currentReading();
  if (warnings.length < MAX_ISSUES) warnings.push({ path: z.core.toDotPath([...root, ...path]), message });
}

/** For a value that a transform reads by itself, at `path` from the root of the layout's schema. Keeps its warnings. */
export function readWithin<Data>(
  path: PropertyKey[],
  read: (wholePath: PropertyKey[], context: ReadContext) => { data: Data; warnings: Issue[] },
): Data {
  const state = currentReading();
  const { data, warnings } = read([...state.path, ...path], state.context);
  for (const warning of warnings) if (state.warnings.length < MAX_ISSUES) state.warnings.push(warning);
  return data;
}

/** Inside a schema, a value that was left out is still there as a placeholder. */
export function isLeftOut(value: unknown): boolean {
  return value instanceof LeftOut;
}

/** A word that was read, or `undefined` in place of the placeholder of one that was left out. */
export function kept<Word extends string>(word: Word | undefined): Word | undefined {
  return typeof word === 'string' ? word : undefined;
}

/** Why a value was left out, if it was. */
export function whyLeftOut(value: unknown): string | undefined {
  return value instanceof LeftOut ? value.cause : undefined;
}

export function isAbsent(value: unknown): boolean {
  if (typeof value === 'string') return value.trim() === '';
  return value === null || value === undefined || (Array.isArray(value) && value.length === 0);
}

/** A list. Absent stays `undefined`, which some layouts tell from empty; anything else that is no list is refused. */
export function list<Item extends z.ZodType>(item: Item, limit: 'maxItems' | 'maxRows' = 'maxItems') {
  const checked = z.unknown().transform((value, zod): unknown => {
    if (!Array.isArray(value)) return isAbsent(value) ? undefined : value;
    const { limits } = currentReading().context;
    if (value.length > limits[limit]) zod.issues.push({ code: 'custom', input: value, params: { limit } });
    return value;
  });
  declareCheck(checked.out);
  const items = z.array(item, { error: 'must be a list' }).transform(withoutAbsent);
  return checked.pipe(items.optional() as z.ZodType<NonNullable<z.output<Item>>[] | undefined>).optional();
}

// Absent items keep their index until the warnings have their paths.
function withoutAbsent(items: unknown[]): unknown[] {
  return items.includes(undefined) ? items.map((item) => item ?? leaveOut()) : items;
}

/** An item of a list, every field optional. A bare string is its `main` field; any other non-object is left out. */
export function item<Shape extends z.ZodRawShape>(shape: Shape, main?: keyof Shape & string) {
  const object = z.compile(z.object(shape));
  const schema = z.unknown().transform((value, zod): z.output<typeof object> | undefined => {
    if (isAbsent(value)) return undefined;
    const fields = main && typeof value === 'string' ? { [main]: value } : value;
    if (!isRecord(fields)) return leaveOut('is not an object');
    const parsed = object.safeParse(fields);
    if (!parsed.success) zod.issues.push(...(parsed.error.issues as z.core.$ZodRawIssue[]));
    return parsed.data;
  });
  declareKeys(schema.out, { object, main });
  return schema;
}

/** Reads `value`, which is at `path` of the tool's response. Throws a `Problem` where the result is refused. */
export function readWith<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  path: PropertyKey[],
  context: ReadContext,
): { data: z.output<Schema>; warnings: Issue[] } {
  const warnings: Issue[] = [];
  const state: ReadingState = { context, path, warnings, leftOut: false };
  const parsed = readingScope.run(state, () => schema.safeParse(value));
  if (!parsed.success) throw refusal(parsed.error, path, context.limits);
  const root = isRecord(value) ? [value] : [];
  const read = state.unsettled ? readingScope.run(state, settleAll, parsed.data, root, state) : parsed.data;
  const data = state.leftOut ? removeLeftOut(read, [...path], warnings) : read;
  return { data: data as z.output<Schema>, warnings };
}

function settleAll(value: unknown, holders: Record<string, unknown>[], state: ReadingState): unknown {
  if (typeof value !== 'object' || value === null) return value;
  const settle = state.unsettled?.get(value);
  if (settle) return settle(holders, state.context);
  const record = value as Record<string, unknown>;
  const inner = Array.isArray(value) ? holders : [record, ...holders];
  for (const [key, child] of Object.entries(record)) {
    const settled = settleAll(child, inner, state);
    if (!Object.is(settled, child)) record[key] = settled;
  }
  return record;
}

function refusal(error: z.ZodError, path: PropertyKey[], limits: Limits): Problem {
  for (const issue of error.issues) {
    if (issue.code !== 'custom' || !issue.params?.limit) continue;
    return pastLimit(limits, issue.params.limit, 'The list is too long', z.core.toDotPath([...path, ...issue.path]));
  }
  return new Problem(422, 'The card cannot be drawn.', issuesOf(error, path).slice(0, MAX_ISSUES));
}

function removeLeftOut(value: unknown, path: PropertyKey[], warnings: Issue[]): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (value instanceof LeftOut) {
    if (value.cause && warnings.length < MAX_ISSUES) {
      warnings.push({ path: z.core.toDotPath(path), message: `Left out: it ${value.cause}.` });
    }
    return undefined;
  }
  if (Array.isArray(value)) {
    const swept = value.map((child, index) => removeLeftOut(child, [...path, index], warnings));
    return swept.filter((_, index) => !(value[index] instanceof LeftOut));
  }
  const record = value as Record<string, unknown>;
  for (const [key, child] of Object.entries(record)) {
    if (typeof child === 'object') record[key] = removeLeftOut(child, [...path, key], warnings);
  }
  return record;
}
