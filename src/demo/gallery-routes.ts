import { viewSchema } from '../cards/controls.ts';
import { publicBase } from '../http/core/forwarded.ts';
import { defineRoute, param } from '../http/core/route.ts';
import { exampleGroups, findExample } from './examples.ts';
import { drawExample } from './gallery.ts';
import { switchesSchema } from './switches.ts';
import { demoView } from './views.ts';

const page = demoView('gallery');

export const galleryRoutes = [
  defineRoute({
    method: 'get',
    path: '/gallery',
    summary: 'The gallery',
    access: 'public',
    query: switchesSchema,
    responses: { 200: { description: 'Every example of every layout', type: 'text/html' } },
    handle({ c, services, query }) {
      const base = publicBase(c, services.trust);
      const groups = exampleGroups(services.layouts).map(({ layout, examples }) => ({
        layout,
        examples: examples.map((example) => ({
          ...example,
          html: drawExample(services, example, { baseUrl: base, locale: query.locale }),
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
    query: viewSchema.extend({ locale: switchesSchema.shape.locale }),
    responses: { 200: { description: 'The card', type: 'text/html' } },
    handle({ c, services, query: { locale, ...view } }) {
      const example = findExample(services.layouts, param(c, 'example'));
      return c.html(drawExample(services, example, { baseUrl: publicBase(c, services.trust), locale, view }));
    },
  }),
];
