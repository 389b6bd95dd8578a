import { globSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';

const namesIn = (glob, pattern) =>
  new Set(globSync(glob).flatMap((file) => [...readFileSync(file, 'utf8').matchAll(pattern)].map(([, name]) => name)));

it("gives no element of the widget a class that a layout's styles would reach", () => {
  const ofLayouts = namesIn('src/layouts/*/style.css', /^\.(cc-[\w-]+) \{/gm);
  const ofWidget = namesIn('src/widget/**/*.ts', /class: '(cc-[\w-]+)/g);
  expect(ofWidget.size).toBeGreaterThan(0);
  expect([...ofWidget.intersection(ofLayouts)]).toEqual([]);
});
