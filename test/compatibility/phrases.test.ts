import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { drawCard } from '../../src/cards/draw.ts';
import { readCard } from '../../src/cards/read.ts';
import { loadLayouts } from '../../src/cards/registry.ts';
import { defaultLimits } from '../../src/config/limits.ts';
import { temporaryFolder } from '../support/app.ts';
import { toolResponse } from '../support/responses.ts';

const releasedKeys = readFileSync(new URL('phrases.txt', import.meta.url), 'utf8')
  .trim()
  .split('\n');

test.each([
  ['tickets', 'tickets'],
  ['date-picker', 'datePicker'],
  ['generic', 'generic'],
])('the custom layout %s can use every released phrase, in its view and its template', (name, toolType) => {
  const parent = temporaryFolder();
  mkdirSync(join(parent, name));
  writeFileSync(
    join(parent, name, 'layout.js'),
    'export default { view: ({ keys }, { t }) => keys.map((key) => [key, t(key)]) }',
  );
  writeFileSync(
    join(parent, name, 'template.eta'),
    '<% for (const [key, text] of it.data) { %><p title="<%= text %>"><%= it.t(key) %></p><% } %>',
  );
  const { card } = readCard(toolResponse(toolType, { keys: releasedKeys }), loadLayouts(parent), {
    limits: defaultLimits,
  });

  const nextMonths = ['en', 'de', 'es', 'fr', 'pt', 'ja', 'ar'].map((locale) => {
    const html = drawCard(card, { id: 'card', locale });
    const texts = [...html.matchAll(/<p title="([^"]+)">\1<\/p>/g)].map(([, text]) => text);
    expect(texts).toHaveLength(releasedKeys.length);
    return texts[releasedKeys.indexOf('nextMonth')];
  });
  expect(nextMonths.slice(0, 2)).toEqual(['Next month', 'Nächster Monat']);
  expect(new Set(nextMonths).size).toBe(7);
});
