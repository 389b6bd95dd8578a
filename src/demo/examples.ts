import type { Layouts } from '../cards/registry.ts';
import { Problem } from '../lib/problem.ts';

export interface Example {
  /** Safe in an element's id and in a URL. */
  id: string;
  name: string;
  response: object;
}

interface ExampleGroup {
  layout: string;
  examples: Example[];
}

const SHOWCASE = 'productList';

/** Every example of every loaded layout, the showcase first. */
export function exampleGroups(layouts: Layouts): ExampleGroup[] {
  return [...layouts.byName.values()]
    .filter(({ examples }) => examples.length > 0)
    .sort((a, b) => Number(b.name === SHOWCASE) - Number(a.name === SHOWCASE))
    .map(({ name, examples }) => ({
      layout: name,
      examples: examples.map((example, index) => ({ ...example, id: `${name.replace(/\W/g, '_')}-${index + 1}` })),
    }));
}

export function findExample(layouts: Layouts, id: string): Example {
  const found = exampleGroups(layouts)
    .flatMap(({ examples }) => examples)
    .find((example) => example.id === id);
  if (!found) throw new Problem(404, 'There is no such example.');
  return found;
}

/** An example as JSON, with its sample images made absolute, since the demo conversation has no `baseUrl`. */
export function exampleText(response: object, base: string, indent = 0): string {
  const absolute = (_: string, value: unknown): unknown =>
    typeof value === 'string' && value.startsWith('static/') ? base + value : value;
  return JSON.stringify(response, absolute, indent);
}
