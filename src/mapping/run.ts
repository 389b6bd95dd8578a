import { type Limits, pastLimit } from '../config/limits.ts';
import { withoutFloatNoise } from '../fields/number.ts';
import { isRecord } from '../lib/json.ts';
import type { Issue } from '../lib/problem.ts';
import { translator } from '../locales/translate.ts';
import { evaluate, holds, type Scope } from './interpreter.ts';
import type { ObjectTemplate, Template, TemplateExpression } from './template.ts';
import { TooMuchWork, Work } from './work.ts';

export interface RunOptions {
  /** The variables that expressions can read, named without their `$`. */
  variables?: Record<string, unknown>;
  /** The conversation's, for `format()`. */
  settings: Partial<Record<'locale' | 'timeZone' | 'currency' | 'baseUrl', string | undefined>>;
  limits: Limits;
  /**
   * Converts the value of each string that is a single expression. If it returns `undefined`, the value is
   * left out.
   */
  finishValue?: (value: unknown, placed: TemplateExpression) => unknown;
}

/** An error is slow to make, and an expression may fail on every item. */
const FAILURE_STEPS = 60;
/** Writing a number without its float noise. */
const NUMBER_STEPS = 24;

/** One run of templates over one value. Its methods throw a 413 `Problem` once they have done too much in all. */
export class Run {
  /** The objects that it made which name a tool or a page's action in the template's own words. */
  readonly buttons = new Set<object>();
  /** The expressions that gave nothing after `to_number` could not read a value. Many APIs write a gap as such text. */
  readonly unreadNumbers = new Set<TemplateExpression>();
  readonly #warnings = new Map<TemplateExpression, Issue>();
  readonly #scope: Scope;
  readonly #limits: Limits;
  readonly #finishValue: RunOptions['finishValue'];
  /** What went wrong within the expression that is being evaluated. */
  #failedPart: string | undefined;
  #metNoNumber = false;

  constructor(root: unknown, { variables = {}, settings, limits, finishValue }: RunOptions) {
    const { locale = 'en-US', timeZone = 'UTC', currency, baseUrl } = settings;
    const audience = { locale, timeZone, currency, baseUrl, t: translator(locale) };
    this.#scope = {
      root,
      variables,
      audience,
      work: new Work(limits),
      onPartFailed: (cause) => {
        this.#scope.work.step(FAILURE_STEPS);
        this.#failedPart ??= cause;
      },
      onNoNumber: () => {
        this.#metNoNumber = true;
      },
    };
    this.#limits = limits;
    this.#finishValue = finishValue;
  }

  /** One for each expression that failed. */
  get warnings(): Issue[] {
    return [...this.#warnings.values()];
  }

  /** `undefined` where the whole is left out by its `$if`. A missing value is `null`. */
  fill(template: Template): unknown {
    return this.#withinLimits(() => this.#fill(template, this.#scope.root, false));
  }

  holds(condition: TemplateExpression): boolean {
    return this.#withinLimits(() => this.#holds(condition, this.#scope.root));
  }

  #withinLimits<T>(run: () => T): T {
    // Most of an error's cost is its stack, which no warning shows.
    const { stackTraceLimit } = Error;
    Error.stackTraceLimit = 0;
    try {
      return run();
    } catch (error) {
      if (!(error instanceof TooMuchWork)) throw error;
      const what = error.limit === 'maxMappingSteps' ? 'takes too many steps' : 'makes too many bytes';
      throw pastLimit(this.#limits, error.limit, `The template ${what}`, 'mapping');
    } finally {
      Error.stackTraceLimit = stackTraceLimit;
    }
  }

  #fill(template: Template, current: unknown, isInEach: boolean): unknown {
    switch (template.kind) {
      case 'literal':
        return this.#written(template.value);
      case 'value': {
        const value = this.#written(this.#evaluate(template, current));
        return this.#finishValue ? this.#finishValue(value, template) : value;
      }
      case 'text':
        return this.#text(template.pieces, current);
      case 'list':
        this.#scope.work.write(3);
        return withoutLeftOut(template.items.map((item) => this.#fill(item, current, isInEach)));
      case 'object':
        if (!template.each) return this.#object(template, current, isInEach);
        return withoutLeftOut(
          this.#itemsOf(template.each, current, isInEach).map((item) => this.#object(template, item, true)),
        );
    }
  }

  #text(pieces: (string | TemplateExpression)[], current: unknown): string {
    let text = '';
    for (const piece of pieces) text += this.#written(typeof piece === 'string' ? piece : this.#textOf(piece, current));
    return text;
  }

  #object({ condition, fields, spellsOutButton }: ObjectTemplate, current: unknown, isInEach: boolean): unknown {
    const { work } = this.#scope;
    work.step();
    if (condition && !this.#holds(condition, current)) return undefined;
    work.write(3);
    const object: Record<string, unknown> = {};
    for (const [key, template] of fields) {
      const value = this.#fill(template, current, isInEach);
      work.write(key.length + 3);
      if (value !== undefined && key !== '__proto__') object[key] = value;
    }
    if (spellsOutButton) this.buttons.add(object);
    return object;
  }

  #itemsOf(each: TemplateExpression, current: unknown, isInEach: boolean): unknown[] {
    const found = this.#evaluate(each, current);
    if (Array.isArray(found)) return found;
    // An API that began as XML sends a list of one as the thing itself.
    if (isRecord(found)) return [found];
    // An item often lacks a list of its own. A response that lacks its list is more likely a mistyped key.
    if (found !== null) this.#warn(each, 'is not a list, so the list is empty');
    else if (!isInEach) this.#warn(each, 'finds nothing, so the list is empty');
    return [];
  }

  #textOf(placed: TemplateExpression, current: unknown): string {
    const value = this.#evaluate(placed, current);
    if (typeof value === 'string') return value;
    if (Number.isSafeInteger(value)) return String(value);
    const parts = (Array.isArray(value) ? value : [value]).filter((part) => part !== null);
    for (const part of parts) this.#scope.work.step(typeof part === 'string' ? 1 : NUMBER_STEPS);
    for (const part of parts) this.#scope.work.stepOver(part);
    if (parts.some((part) => typeof part === 'object')) {
      this.#warn(placed, 'is an object, which cannot be joined into text, so it counts as missing');
      return '';
    }
    return parts.map((part) => (typeof part === 'number' ? withoutFloatNoise(part) : part)).join(', ');
  }

  #holds(condition: TemplateExpression, current: unknown): boolean {
    return holds(this.#evaluate(condition, current), this.#scope.work);
  }

  #evaluate(placed: TemplateExpression, current: unknown): unknown {
    this.#failedPart = undefined;
    this.#metNoNumber = false;
    try {
      const value = evaluate(placed.expression, current, this.#scope);
      this.#noteFailedParts(placed, value);
      // JSON has no such number, so the stored card would differ from the one that was read.
      return typeof value === 'number' && !Number.isFinite(value) ? null : value;
    } catch (error) {
      if (error instanceof TooMuchWork) throw error;
      this.#scope.work.step(FAILURE_STEPS);
      this.#warn(placed, `failed, so it counts as missing: ${(error as Error).message.replace(/\.$/, '')}`);
      return null;
    }
  }

  #noteFailedParts(placed: TemplateExpression, value: unknown): void {
    if (this.#metNoNumber && value === null) this.unreadNumbers.add(placed);
    if (this.#failedPart)
      this.#warn(placed, `has a part that failed, which counts as missing: ${this.#failedPart.replace(/\.$/, '')}`);
  }

  #written<T>(value: T): T {
    this.#scope.work.writeValue(value);
    return value;
  }

  #warn(placed: TemplateExpression, what: string): void {
    if (this.#warnings.has(placed)) return;
    this.#warnings.set(placed, { path: placed.path, message: `{{ ${placed.source} }} ${what}.` });
  }
}

function withoutLeftOut(values: unknown[]): unknown[] {
  return values.includes(undefined) ? values.filter((value) => value !== undefined) : values;
}
