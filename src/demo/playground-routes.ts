import type { Context } from 'hono';
import { z } from 'zod';
import type { Layouts } from '../cards/registry.ts';
import type { Limits } from '../config/limits.ts';
import type { Results } from '../conversation/results.ts';
import { readText } from '../http/core/body.ts';
import type { Trust } from '../http/core/forwarded.ts';
import { publicBase } from '../http/core/forwarded.ts';
import { isFromOwnPage, readForm } from '../http/core/page-form.ts';
import { defineRoute, type Route } from '../http/core/route.ts';
import { Problem } from '../lib/problem.ts';
import type { DemoConversation } from './conversation.ts';
import { keylessCurlLine } from './curl-line.ts';
import { exampleGroups, exampleText, findExample } from './examples.ts';
import { switchesSchema } from './switches.ts';
import { demoView } from './views.ts';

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
        const curl = keylessCurlLine(base, exampleText(response, base));
        c.header('Cache-Control', 'no-store');
        return c.html(page({ ...query, page: 'Playground', base, token, groups, chosen, text, curl, id: demo.id }));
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
          changed.curl = keylessCurlLine(base, text);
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
      path: '/demo/curl',
      summary: 'Post a response to the demo conversation from a terminal',
      access: 'public',
      body: { description: "The tool's response, untouched" },
      responses: { 200: { description: 'Its warnings' } },
      async handle({ c }) {
        // A browser names the page's origin in every POST, so no other site can post through a visitor.
        if (c.req.header('Origin')) throw new Problem(403, 'Post here from a terminal, not from a page.');
        const text = await readText(c, limits);
        await demo.join();
        const { warnings } = await results.post(demo.id, { text });
        return c.json({ warnings });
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
