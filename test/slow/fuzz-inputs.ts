// Inputs for the fuzz run: valid samples, damaged at random with pieces that mean something to one of our parsers.
import * as fc from 'fast-check';

const PIECES = [
  ...'<>&"\'\\/{}[]():;,.-+*_`|#!=%@~ \n\t\r0129TZe$€٣−\u00a0\u202e\0\ud800😀',
  ...`__proto__ constructor toString null NaN 1e999 -0 9007199254740993 0000-00-00 9999-12-31 2027-02-30 2027-03-14 T02:30
    24:00 +14:00 [Europe/Paris] [No/Zone] pm March EUR 1.234,5 1,200 <b> </p> <!-- <script> &#x110000; https:// mailto:
    xn-- ext. +1503 ** \`\`\` ]( |-| 1. <br>`.split(/\s+/),
];
const KEYS =
  `__proto__ constructor toString length type id name text value label amount currency decimals exponent url src
  start end date slots status content role options timeZone key`.split(/\s+/);

const piece = fc.constantFrom(...PIECES);
const run = fc.tuple(piece, fc.constantFrom(1, 1, 1, 1, 1, 3, 200)).map(([text, count]) => text.repeat(count));
export const soup = fc.array(run, { maxLength: 12 }).map((runs) => runs.join(''));

const key = fc.constantFrom(...KEYS);
export const { value: anyValue } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(soup, piece, fc.constantFrom(null, true, false, 0, -1, 0.5, 1e21, 1e308, 5e-324, 8.64e15), fc.integer()),
    fc.array(tie('value'), { maxLength: 3 }),
    fc.array(fc.tuple(key, tie('value')), { maxLength: 4 }).map(Object.fromEntries),
  ),
}));

const position = fc.noBias(fc.nat(100_000));

function splice(text: string, at: number, removed: number, added: string): string {
  const start = at % (text.length + 1);
  return text.slice(0, start) + added + text.slice(start + removed);
}

export function damagedText(samples: string[]): fc.Arbitrary<string> {
  return fc
    .tuple(fc.constantFrom(...samples), fc.array(fc.tuple(position, fc.nat(4), run), { maxLength: 4 }))
    .map(([sample, edits]) => edits.reduce((text, edit) => splice(text, ...edit), sample));
}

function placesIn(value: unknown): [parent: object, key: string][] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([name, child]) => [[value, name], ...placesIn(child)]);
}

/** A sample in which a few values are replaced, edited or given a neighbour. */
export function damagedValue(samples: unknown[]): fc.Arbitrary<unknown> {
  const edit = fc.tuple(position, fc.constantFrom('replace', 'edit', 'add'), anyValue, run, key);
  return fc.tuple(fc.constantFrom(...samples), fc.array(edit, { maxLength: 4 })).map(([sample, edits]) => {
    const copy = structuredClone(sample);
    for (const [at, kind, other, text, otherKey] of edits) {
      const places = placesIn(copy);
      if (places.length === 0) break;
      const [parent, name] = places[at % places.length];
      const old = parent[name];
      const value = kind === 'edit' && typeof old === 'string' ? splice(old, at, 1, text) : structuredClone(other);
      // Assigning to "__proto__" would not make a key, as parsing JSON does.
      const property = { value, enumerable: true, writable: true, configurable: true };
      Object.defineProperty(parent, kind === 'add' && !Array.isArray(parent) ? otherKey : name, property);
    }
    return JSON.parse(JSON.stringify(copy));
  });
}
