import { z } from 'zod';
import { identifier } from '../config/conversation-settings.ts';
import { unknownConversation } from '../conversation/conversations.ts';
import { editorRoutes } from '../editor/routes.ts';
import type { Trust } from '../http/core/forwarded.ts';
import { defineRoute, type Route } from '../http/core/route.ts';
import type { Renderer } from '../render/render.ts';
import { conversationPageRoutes, type Dependencies } from './conversation-routes.ts';
import { callEditor } from './editor-mount.ts';
import { HOME, PAGE_HEADERS, Pages, withQuery } from './pages.ts';
import { signInRoutes } from './sign-in.ts';

/** The inspector. It only reads conversations, so that looking at one does not even postpone its expiry. */
export function inspectorRoutes(deps: Dependencies & Renderer & { apiKeys: string[]; trust: Trust }): Route[] {
  const pages = new Pages(deps.trust);
  return [
    listRoute(deps, pages),
    ...signInRoutes(deps, pages),
    ...conversationPageRoutes(deps, pages),
    ...editorRoutes(deps, callEditor(deps, pages)),
  ].map((route) => ({ ...route, headers: PAGE_HEADERS, drawRefusal: pages.refusal.bind(pages) }));
}

function listRoute({ conversations, agents }: Dependencies, pages: Pages): Route {
  const text = z.string().trim().optional();
  return defineRoute({
    method: 'get',
    path: HOME,
    summary: "The inspector's list of conversations",
    access: 'session',
    query: z.object({ agent: text, after: text, id: text }),
    responses: {
      200: { description: 'The list', type: 'text/html' },
      303: { description: 'To the conversation of `id`' },
    },
    async handle({ c, query: { agent, after, id } }) {
      if (id) {
        // A browser would take an id such as ".." for a step in the path, and open another page.
        if (!identifier.safeParse(id).success) throw unknownConversation();
        return c.redirect(pages.conversation(c, id), 303);
      }
      const list = await conversations.list({ agent: agent || undefined, after });
      const home = pages.home(c);
      return c.html(
        pages.page(c, 'list', 'Conversations', {
          ...list,
          agent,
          // An agent that has left the config may still have conversations.
          agents: [...new Set([...agents.keys(), ...(agent ? [agent] : [])])],
          newest: after && withQuery(home, { agent }),
          older: list.next && withQuery(home, { agent, after: list.next }),
        }),
      );
    },
  });
}
