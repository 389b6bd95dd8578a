import { z } from 'zod';
import { directionOf, languageOf } from '../../locales/translate.ts';
import { defineRoute, type Route } from '../core/route.ts';
import { preferencesSchema } from '../sse/preferences.ts';

export function stringsRoute(): Route {
  return defineRoute({
    method: 'get',
    path: '/v1/widget/strings',
    summary: "The widget's own words",
    access: 'public',
    cors: true,
    routine: true,
    query: preferencesSchema.pick({ locale: true }),
    responses: {
      200: {
        description: 'In the nearest language',
        schema: z.object({ lang: z.string(), dir: z.string(), strings: z.record(z.string(), z.string()) }),
      },
    },
    handle({ c, query }) {
      const { code, widget } = languageOf(query.locale ?? 'en');
      return c.json({ lang: code, dir: directionOf(code), strings: widget }, 200, { 'Cache-Control': 'max-age=300' });
    },
  });
}
