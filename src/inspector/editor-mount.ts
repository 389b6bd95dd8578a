import type { Agents } from '../config/agents.ts';
import type { Conversations } from '../conversation/conversations.ts';
import type { EditorMount } from '../editor/routes.ts';
import { param } from '../http/core/route.ts';
import { Problem } from '../lib/problem.ts';
import { jsonExcerptOf } from './excerpt.ts';
import { findEntry } from './find-entry.ts';
import { HOME, type Pages, withQuery } from './pages.ts';

/** Indenting more could take a response past the size that the editor may post. */
const LONGEST_INDENTED = 200_000;

/** The mapping editor, opened with one call of a conversation. */
export function callEditor(
  { conversations, agents }: { conversations: Conversations; agents: Agents },
  pages: Pages,
): EditorMount {
  return {
    path: `${HOME}/conversations/:id/entries/:entry/mapping`,
    access: 'session',
    async open(c) {
      const id = param(c, 'id');
      const { entry, settings, after } = await findEntry(conversations, id, param(c, 'entry'));
      if (entry.type !== 'call' || !entry.outputJson) throw new Problem(404, 'This entry has no output to map.');
      const { tool, outputJson, inputJson } = entry;
      const { agent, locale, timeZone, currency, baseUrl, cardTools } = settings;
      const mappings = (agent !== undefined && agents.get(agent)?.cards) || {};
      const indented = jsonExcerptOf(outputJson, LONGEST_INDENTED);
      return {
        masthead: pages.fragment(c, 'masthead', { back: withQuery(pages.conversation(c, id), { after }) }),
        response: indented.isCut ? outputJson : indented.text,
        ...(Object.hasOwn(mappings, tool) && { mapping: JSON.stringify(mappings[tool], null, 2) }),
        tool,
        call: {
          input: inputJson && JSON.parse(inputJson),
          settings: { locale, timeZone, currency, baseUrl, cardTools },
        },
      };
    },
  };
}
