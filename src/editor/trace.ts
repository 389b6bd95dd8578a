import { type Node, parseTree } from 'jsonc-parser';
import { cardKeyOf, ROOT } from '../cards/card-key.ts';
import type { Limits } from '../config/limits.ts';
import { normalizeKey } from '../fields/normalize.ts';
import { isRecord } from '../lib/json.ts';
import type { Issue } from '../lib/problem.ts';
import { applyMapping, parseMapping } from '../mapping/mapping.ts';
import type { CallContext } from './call-context.ts';
import { expressionRange, type Range, rangeOf } from './ranges.ts';

type Key = string | number;

/** Added to each object of a mapping, so that what the object makes says where it is written. */
const ORIGIN = '\0';
/** The labelled card is larger than the real one, which has already kept within the limits. */
const ROOM_FOR_LABELS = 8;
const PATH_PART = /\[(\d+)\]|\[("(?:[^"\\]|\\.)*")\]|([\w$]+)/g;

/** Finds the place in a mapping's text that an issue is about. The text must be JSON. */
export class Tracer {
  readonly #text: string;
  readonly #root: Node;
  /** The mapping's objects, by their labels. */
  readonly #objects: Node[] = [];
  #card: unknown;

  constructor(text: string) {
    this.#text = text;
    this.#root = parseTree(text) as Node;
  }

  /**
   * A reader's issue has a path in the card, where `$each` and `$if` have moved things. To follow such a path back,
   * this makes the card again from a labelled copy of the mapping. Returns whether the mapping made a card.
   */
  run(response: unknown, limits: Limits, call?: CallContext): boolean {
    const cards = this.#root.type === 'array' ? (this.#root.children ?? []) : [this.#root];
    const mapping = parseMapping(cards.map((card) => this.#labelled(unwrapped(card))));
    const roomy = {
      ...limits,
      maxMappedBytes: limits.maxMappedBytes * ROOM_FOR_LABELS,
      maxMappingSteps: limits.maxMappingSteps * ROOM_FOR_LABELS,
    };
    const made = applyMapping(mapping, response, { settings: {}, ...call, limits: roomy }).response;
    this.#card = isRecord(made) ? made[ROOT] : undefined;
    return this.#originOf(this.#card) !== undefined;
  }

  locate({ path, message }: Issue): Range | undefined {
    const [top, ...keys] = keysOf(path);
    if (top === 'mapping' && keys.length > 0) return this.#follow(this.#root, undefined, keys, message);
    const origin = top === ROOT ? this.#originOf(this.#card) : undefined;
    return origin && this.#follow(origin, this.#card, keys, message);
  }

  #labelled(node: Node): unknown {
    if (node.type === 'array') return node.children?.map((child) => this.#labelled(child));
    if (node.type !== 'object') return node.value;
    const fields = propertiesOf(node).map(([key, value]) => [key.value, this.#labelled(value)]);
    return Object.fromEntries([...fields, [ORIGIN, this.#objects.push(node) - 1]]);
  }

  #originOf(made: unknown): Node | undefined {
    return isRecord(made) && typeof made[ORIGIN] === 'number' ? this.#objects[made[ORIGIN]] : undefined;
  }

  /** Goes down `keys` as far as the mapping spells them out. `made` is what `node` made, on a path in the card. */
  #follow(node: Node, made: unknown, keys: Key[], message: string): Range {
    const [key, ...rest] = keys;
    if (node.type === 'string') return expressionRange(node, this.#text, message);
    if (node.type !== 'object' && node.type !== 'array') return rangeOf(node);
    if (key === undefined) {
      const each = Array.isArray(made) ? propertyOf(node, '$each')?.[1] : undefined;
      const isFlat = node.type === 'object' && propertiesOf(node).every(([, value]) => !value.children);
      return each || isFlat ? rangeOf(each ?? node) : headOf(node);
    }
    if (typeof key === 'number') {
      const item = Array.isArray(made) ? this.#itemOf(node, made, key) : node.children?.[key];
      return item ? this.#follow(item, Array.isArray(made) ? made[key] : undefined, rest, message) : headOf(node);
    }
    const property = propertyOf(node, key);
    // A reader's path leaves out the `client_side_data` around a card of a stack.
    const [name, value] = property ?? propertyOf(node, ROOT) ?? [];
    if (!name || !value) return headOf(node);
    if (property && rest.length === 0 && isAboutKey(name.value, message)) return rangeOf(name);
    return this.#follow(value, isRecord(made) ? made[name.value] : undefined, property ? rest : keys, message);
  }

  #itemOf(node: Node, made: unknown[], index: number): Node | undefined {
    if (node.type === 'object') return node;
    // Only single objects can be left out, and they have labels. The other items keep their order.
    const unlabelled = node.children?.filter((item) => item.type !== 'object' || propertyOf(item, '$each'));
    const position = made.slice(0, index).filter((item) => !this.#originOf(item)).length;
    return this.#originOf(made[index]) ?? unlabelled?.[position];
  }
}

function isAboutKey(key: string, message: string): boolean {
  return message.startsWith(`${JSON.stringify(key)} is not read`) || /^(a key |must be "\$each")/.test(message);
}

function keysOf(path: string): Key[] {
  return [...path.matchAll(PATH_PART)].map(([, index, quoted, bare]) =>
    index ? Number(index) : (bare ?? JSON.parse(quoted as string)),
  );
}

/** Each key with its value. */
function propertiesOf(node: Node): [Node, Node][] {
  return node.type === 'object' ? (node.children ?? []).map(({ children }) => children as [Node, Node]) : [];
}

/** The last of a repeated key counts, as in `JSON.parse`. Readers also take a key in another case. */
function propertyOf(node: Node, key: string): [Node, Node] | undefined {
  const properties = propertiesOf(node);
  return (
    properties.findLast(([name]) => name.value === key) ??
    properties.find(([name]) => normalizeKey(name.value) === normalizeKey(key))
  );
}

/** A mapping may be written inside its `client_side_data` key. */
function unwrapped(node: Node): Node {
  const [only, ...others] = propertiesOf(node);
  return only && others.length === 0 && cardKeyOf({ [only[0].value]: true }) ? unwrapped(only[1]) : node;
}

/** The key of an object or list, else its opening bracket. Marking all of it would hide the marks inside. */
function headOf(node: Node): Range {
  const key = node.parent?.type === 'property' ? node.parent.children?.[0] : undefined;
  return key ? rangeOf(key) : { start: node.offset, end: node.offset + 1 };
}
