import { isDeepStrictEqual } from 'node:util';
import { type compile, type JSONValue, TreeInterpreter } from '@jmespath-community/jmespath';
import type { ValueAudience } from '../fields/typed-value.ts';
import { isRecord } from '../lib/json.ts';
import { countCall, type Evaluate, numberIn, ownFunctions } from './functions.ts';
import { TooMuchWork, type Work } from './work.ts';

export type Expression = ReturnType<typeof compile>;

/** What an expression can see beside its current value. */
export interface Scope {
  root: unknown;
  variables: Record<string, unknown>;
  audience: ValueAudience & { baseUrl?: string | undefined };
  work: Work;
  /** A part of the expression has failed and counts as missing, and the rest goes on. */
  onPartFailed(cause: string): void;
  /** `to_number` was given a value that is there, and is no number. */
  onNoNumber(): void;
}

type Comparison = (Expression & { type: 'Comparator' })['name'];

const ORDERS = {
  LT: <T>(a: T, b: T): boolean => a < b,
  LTE: <T>(a: T, b: T): boolean => a <= b,
  GT: <T>(a: T, b: T): boolean => a > b,
  GTE: <T>(a: T, b: T): boolean => a >= b,
};
const LET_STEPS = 6;
/** Comparing text is far quicker than copying it. */
const COMPARED_PER_STEP = 256;

// The library exports an instance, and not its class.
const LibraryInterpreter = TreeInterpreter.constructor as new () => typeof TreeInterpreter;

/** The library's interpreter, with its work counted, and with a root and variables that outlast one expression. */
class Interpreter extends LibraryInterpreter {
  scope!: Scope;
  readonly #evaluate: Evaluate = (expression, value) => this.visit(expression as Expression, value as JSONValue);

  override visit(node: Expression, value: JSONValue | Expression): JSONValue {
    // A path is counted by its keys.
    if (node.type !== 'Subexpression') this.scope.work.step();
    return (this.#visit(node, value as JSONValue) ?? null) as JSONValue;
  }

  #visit(node: Expression, value: JSONValue): unknown {
    const { scope } = this;
    switch (node.type) {
      case 'Field':
        return fieldOf(value, node.name);
      case 'Subexpression': {
        const left = this.visit(node.left, value);
        return left === null ? null : this.visit(node.right, left);
      }
      case 'ValueProjection': {
        const object = this.visit(node.left, value);
        if (!isRecord(object)) return null;
        scope.work.stepOver(object);
        const values = Object.values(object).map((item) => this.visit(node.right, item as JSONValue));
        return values.filter((item) => item !== null);
      }
      case 'Root':
        return scope.root;
      case 'Variable':
        return scope.variables[node.name];
      case 'LetExpression':
        return this.#let(node, value);
      case 'Function':
        return this.#call(
          node.name,
          node.children.map((child) => this.visit(child, value)),
        );
      case 'OrExpression':
      case 'AndExpression': {
        const left = node.type === 'OrExpression' ? this.#attempt(node.left, value) : this.visit(node.left, value);
        return holds(left, scope.work) === (node.type === 'OrExpression') ? left : this.visit(node.right, value);
      }
      case 'NotExpression':
        return !holds(this.visit(node.child, value), scope.work);
      case 'Ternary':
        return this.visit(holds(this.visit(node.condition, value), scope.work) ? node.trueExpr : node.falseExpr, value);
      case 'FilterProjection': {
        const list = this.visit(node.left, value);
        if (!Array.isArray(list)) return null;
        const kept = list.filter((item) => holds(this.visit(node.condition, item), scope.work));
        return kept.map((item) => this.visit(node.right, item)).filter((item) => item !== null);
      }
      case 'Flatten': {
        const list = this.visit(node.child, value);
        if (!Array.isArray(list)) return null;
        for (const item of list) scope.work.step(Array.isArray(item) ? item.length + 1 : 1);
        return list.flat();
      }
      case 'Comparator':
        return this.#compare(node.name, this.visit(node.left, value), this.visit(node.right, value));
      case 'Arithmetic':
        return super.visit(
          { ...node, left: this.#operand(node.left, value), right: this.#operand(node.right, value) },
          value,
        );
      case 'MultiSelectHash':
      case 'MultiSelectList':
        scope.work.step(1 + node.children.length);
        break;
      case 'Slice':
        if (typeof value === 'string') scope.work.step(value.length);
        break;
    }
    return super.visit(node, value);
  }

  /** What follows `||` is the way out where what comes before it is missing, and so where that fails too. */
  #attempt(node: Expression, value: JSONValue): JSONValue {
    try {
      return this.visit(node, value);
    } catch (error) {
      if (error instanceof TooMuchWork) throw error;
      this.scope.onPartFailed((error as Error).message);
      return null;
    }
  }

  /** The library orders only numbers, so a filter on dates or on prices sent as text would keep nothing. */
  #compare(name: Comparison, left: unknown, right: unknown): boolean | null {
    if (name === 'EQ' || name === 'NE') return this.#equals(left, right) === (name === 'EQ');
    if (left === null || right === null) return null;
    for (const side of [left, right]) if (typeof side === 'string') this.scope.work.stepOverText(side.length);
    const [a, b] = [numberIn(left), numberIn(right)];
    if (a !== null && b !== null) return ORDERS[name](a, b);
    if (typeof left === 'string' && typeof right === 'string') return ORDERS[name](left, right);
    this.scope.onPartFailed('it compares only numbers with numbers, or text with text');
    return null;
  }

  #let({ bindings, expression }: Expression & { type: 'LetExpression' }, value: JSONValue): JSONValue {
    const outer = this.scope;
    outer.work.step(LET_STEPS);
    const bound = bindings.map(({ variable, reference }) => [variable, this.visit(reference, value)]);
    this.scope = { ...outer, variables: { ...outer.variables, ...Object.fromEntries(bound) } };
    try {
      return this.visit(expression, value);
    } finally {
      this.scope = outer;
    }
  }

  /** The library's own error names no cause, and `unit-price` is more often a key than a subtraction. */
  #operand(node: Expression, value: JSONValue): Expression {
    const operand = this.visit(node, value);
    if (typeof operand === 'number') return { type: 'Literal', value: operand };
    throw new Error('arithmetic takes only numbers, and a key with a hyphen goes in double quotes');
  }

  #call(name: string, args: JSONValue[]): unknown {
    countCall(name, args, this.scope.work);
    const own = ownFunctions.get(name);
    return own ? own(args, this.scope, this.#evaluate) : this.runtime.callFunction(name, args);
  }

  #equals(left: unknown, right: unknown): boolean {
    if (typeof left === 'string') this.scope.work.step(left.length / COMPARED_PER_STEP);
    if (typeof left !== 'object' || typeof right !== 'object' || !left || !right) return left === right;
    this.scope.work.stepThrough(left);
    this.scope.work.stepOver(right);
    return isDeepStrictEqual(left, right);
  }
}

// An interpreter is slow to make. A run is synchronous, so all runs can share this one.
const interpreter = new Interpreter();
const NO_SCOPE = undefined as unknown as Scope;

/** Throws where the expression fails on this value. */
export function evaluate(expression: Expression, value: unknown, scope: Scope): unknown {
  const found = followPath(expression, value, scope);
  if (found !== undefined) return found;
  interpreter.scope = scope;
  try {
    return interpreter.visit(expression, value as JSONValue);
  } finally {
    // The shared interpreter must not keep the response alive through its scope.
    interpreter.scope = NO_SCOPE;
  }
}

/** A short cut for plain paths, such as `$.images[0].src`, which most expressions are. Others give `undefined`. */
function followPath(node: Expression, value: unknown, scope: Scope): unknown {
  scope.work.step();
  switch (node.type) {
    case 'Field':
      return fieldOf(value, node.name);
    case 'Root':
      return scope.root ?? null;
    case 'Identity':
      return value ?? null;
    case 'Index':
      return Array.isArray(value) ? (value.at(node.value) ?? null) : null;
    case 'Subexpression':
    case 'IndexExpression': {
      const left = followPath(node.left, value, scope);
      return left === undefined ? undefined : followPath(node.right, left, scope);
    }
    default:
      return undefined;
  }
}

/** The library would also find what an object inherits, such as `constructor`. */
function fieldOf(value: unknown, name: string): unknown {
  return isRecord(value) && Object.hasOwn(value, name) ? (value[name] ?? null) : null;
}

export function isKnownFunction(name: string): boolean {
  return ownFunctions.has(name) || interpreter.runtime.getRegistered().includes(name);
}

/** JMESPath's truth: all but `false`, `null` and what is empty. Zero is true. */
export function holds(value: unknown, work: Work): boolean {
  if (Array.isArray(value)) return value.length > 0;
  if (!isRecord(value)) return value !== false && value !== null && value !== '';
  work.stepOver(value);
  return Object.keys(value).length > 0;
}
