import { stackViewSchema } from '../cards/controls.ts';
import type { Trust } from '../http/core/forwarded.ts';
import { publicBase } from '../http/core/forwarded.ts';
import { defineRoute, param, type Route } from '../http/core/route.ts';
import type { Renderer } from '../render/render.ts';
import { exampleGroups, findExample } from './examples.ts';
import { drawExample } from './gallery.ts';
import { switchesSchema } from './switches.ts';
import { demoView } from './views.ts';

const page = demoView('gallery');

interface Dependencies extends Renderer {
  trust: Trust;
}

export function galleryRoutes(deps: Dependencies): Route[] {
  const { layouts, trust } = deps;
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
          examples: examples.map((example) => ({
            ...example,
            html: drawExample(deps, example, { baseUrl: base, locale: query.locale }),
          })),
        }));
        return c.html(page({ ...query, page: 'Gallery', base, groups }));
      },
    }),

    defineRoute({
      method: 'get',
      path: '/gallery/:example',
      summary: "One of the gallery's cards, sorted, searched or paged",
      access: 'public',
      query: stackViewSchema.extend({ locale: switchesSchema.shape.locale }),
      responses: { 200: { description: 'The card', type: 'text/html' } },
      handle({ c, query: { locale, ...view } }) {
        const example = findExample(layouts, param(c, 'example'));
        return c.html(drawExample(deps, example, { baseUrl: publicBase(c, trust), locale, view }));
      },
    }),
  ];
}
