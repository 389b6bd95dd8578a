import type { Context } from 'hono';
import { z } from 'zod';
import type { Layouts } from '../cards/registry.ts';
import type { Limits } from '../config/limits.ts';
import type { Results } from '../conversation/results.ts';
import type { Trust } from '../http/core/forwarded.ts';
import { publicBase } from '../http/core/forwarded.ts';
import { isFromOwnPage, readForm } from '../http/core/page-form.ts';
import { defineRoute, type Route } from '../http/core/route.ts';
import { Problem } from '../lib/problem.ts';
import type { DemoConversation } from './conversation.ts';
import { curlLine } from './curl-line.ts';
import { exampleGroups, exampleText, findExample } from './examples.ts';
import { switchesSchema } from './switches.ts';
import { demoView } from './views.ts';

const KEY = '$CUECARD_API_KEY';
const page = demoView('playground');
const report = demoView('report');

interface Dependencies {
  demo: DemoConversation;
  results: Results;
  layouts: Layouts;
  limits: Limits;
  trust: Trust;
}

export function playgroundRoutes({ demo, results, layouts, limits, trust }: Dependencies): Route[] {
  return [
    defineRoute({
      method: 'get',
      path: '/',
      summary: 'The playground',
      access: 'public',
      query: switchesSchema.extend({ example: z.string().optional() }),
      responses: { 200: { description: 'A page that embeds the demo conversation', type: 'text/html' } },
      async handle({ c, query }) {
        const token = await demo.join();
        const base = publicBase(c, trust);
        const groups = exampleGroups(layouts);
        const examples = groups.flatMap((group) => group.examples);
        const chosen = examples.find((example) => example.id === query.example) ?? examples[0];
        const response = chosen?.response ?? {};
        const text = exampleText(response, base, 2);
        const curl = curlLine(base, demo.id, KEY, exampleText(response, base));
        c.header('Cache-Control', 'no-store');
        return c.html(page({ ...query, page: 'Playground', base, token, groups, chosen, text, curl }));
      },
    }),

    defineRoute({
      method: 'post',
      path: '/demo/results',
      summary: 'Post an example, or a pasted response, to the demo conversation',
      access: 'public',
      body: {
        description: '`example` or `response`, and the `token` that the page holds',
        type: 'multipart/form-data',
      },
      responses: { 200: { description: 'Its warnings', type: 'text/html' } },
      async handle({ c }) {
        refuseOtherSites(c);
        const base = publicBase(c, trust);
        const changed: { token?: string; text?: string; curl?: string } = {};
        try {
          const form = await readForm(c, limits);
          changed.token = await demo.rejoin(form.token ?? '');
          const example = form.example ? findExample(layouts, form.example) : undefined;
          if (example) changed.text = exampleText(example.response, base, 2);
          const text = example ? exampleText(example.response, base) : (form.response ?? '');
          changed.curl = curlLine(base, demo.id, KEY, text);
          const { warnings } = await results.post(demo.id, { text });
          return c.html(report({ ...changed, outcome: warnings.length > 0 ? 'warned' : 'accepted', issues: warnings }));
        } catch (error) {
          if (!(error instanceof Problem)) throw error;
          const issues = error.errors.length > 0 ? error.errors : [{ message: error.message }];
          return c.html(report({ ...changed, outcome: 'refused', issues }), error.status);
        }
      },
    }),

    defineRoute({
      method: 'post',
      path: '/demo/clear',
      summary: 'Empty the demo conversation',
      access: 'public',
      responses: { 200: { description: 'A new token', type: 'text/html' } },
      async handle({ c }) {
        refuseOtherSites(c);
        const token = await demo.clear();
        return c.html(report({ token, outcome: 'cleared', issues: [] }));
      },
    }),
  ];
}

function refuseOtherSites(c: Context): void {
  if (isFromOwnPage(c)) return;
  throw new Problem(403, 'Only the playground may post here. Post results to /v1/conversations/{id}/results.');
}
