import type { Context } from 'hono';
import { z } from 'zod';
import { stackViewSchema } from '../cards/controls.ts';
import { downloadOf } from '../cards/download.ts';
import { drawCard } from '../cards/draw.ts';
import { readBytes } from '../http/core/body.ts';
import type { Trust } from '../http/core/forwarded.ts';
import { publicBase } from '../http/core/forwarded.ts';
import { parseForm } from '../http/core/posted-form.ts';
import { defineRoute, param, type Route } from '../http/core/route.ts';
import { Problem } from '../lib/problem.ts';
import type { Renderer } from '../render/render.ts';
import { speakable } from '../views/markdown.ts';
import { exampleGroups, findExample } from './examples.ts';
import { answerExample, pressExample, type ShownExample, showExample } from './gallery.ts';
import { switchesSchema } from './switches.ts';
import { demoView } from './views.ts';

const page = demoView('gallery');
const sentNote = demoView('sent');
const cardQuery = stackViewSchema.extend({ locale: switchesSchema.shape.locale });

interface Dependencies extends Renderer {
  trust: Trust;
}

export function galleryRoutes(deps: Dependencies): Route[] {
  const { layouts, limits, trust } = deps;
  const scripts = new Set([
    'answer',
    ...[...layouts.byName.values()].flatMap((each) => (each.builtIn && each.script) || []),
  ]);

  function find(c: Context, { locale, ...view }: z.output<typeof cardQuery>): ShownExample {
    const example = findExample(layouts, param(c, 'example'));
    const shown = showExample(deps, example, { baseUrl: publicBase(c, trust), locale, view });
    if (!shown) throw new Problem(404, 'This example has no card.');
    return shown;
  }

  return [
    defineRoute({
      method: 'get',
      path: '/gallery',
      summary: 'The gallery',
      access: 'public',
      query: switchesSchema,
      responses: { 200: { description: 'Every example of every layout', type: 'text/html' } },
      handle({ c, query }) {
        const base = publicBase(c, trust);
        const groups = exampleGroups(layouts).map(({ layout, examples }) => ({
          layout,
          examples: examples.map((example) => {
            const shown = showExample(deps, example, { baseUrl: base, locale: query.locale });
            const said = shown?.card.speech;
            return {
              ...example,
              html: shown ? drawCard(shown.card, shown.viewer) : '',
              speech: said && { text: speakable(said.text), lang: said.lang ?? query.locale },
            };
          }),
        }));
        return c.html(page({ ...query, page: 'Gallery', base, groups, scripts: [...scripts] }));
      },
    }),

    defineRoute({
      method: 'get',
      path: '/gallery/:example',
      summary: "One of the gallery's cards, sorted, searched or paged",
      access: 'public',
      query: cardQuery,
      responses: { 200: { description: 'The card', type: 'text/html' } },
      handle({ c, query }) {
        const { card, viewer } = find(c, query);
        return c.html(drawCard(card, viewer));
      },
    }),

    defineRoute({
      method: 'post',
      path: '/gallery/:example/answer',
      summary: "Check an answer to one of the gallery's cards, storing nothing",
      access: 'public',
      query: cardQuery,
      body: { description: "The card's form", type: 'application/x-www-form-urlencoded' },
      responses: { 200: { description: 'The receipt, and what would be sent', type: 'text/html' } },
      async handle({ c, query }) {
        const form = await parseForm(await readBytes(c, limits, 'maxInputBytes'), c.req.header('Content-Type'));
        const shown = find(c, query);
        const { html, sent } = answerExample(shown, form);
        const { id, controls } = shown.viewer;
        return sent ? c.html(html + sentNote({ id, sent, again: controls?.href({}) })) : c.html(html, 422);
      },
    }),

    defineRoute({
      method: 'get',
      path: '/gallery/:example/press',
      summary: "What a button of one of the gallery's cards would send",
      access: 'public',
      query: z.object({ button: z.string().max(50), variant: z.coerce.number().int().min(0).optional() }),
      responses: { 200: { description: 'A note for under the card', type: 'text/html' } },
      handle: ({ c, query }) =>
        c.html(sentNote({ sent: pressExample(find(c, { locale: 'en' }), query.button, query.variant) })),
    }),

    defineRoute({
      method: 'get',
      path: '/gallery/:example/download',
      summary: "The file that one of the gallery's cards offers",
      access: 'public',
      query: cardQuery,
      responses: { 200: { description: 'The file', type: 'text/csv' } },
      async handle({ c, query }) {
        const { card, viewer } = find(c, query);
        const { content, type } = await downloadOf(card, viewer);
        return c.body(content, 200, { 'Content-Type': type });
      },
    }),
  ];
}
