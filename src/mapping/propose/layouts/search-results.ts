import type { Proposer } from '../draft.ts';
import { count, has, pick, pickWithFallbacks, type Role, without } from '../evidence/pick.ts';
import { DESCRIPTION, IMAGE, LINK, TITLE } from '../evidence/roles.ts';
import { ending, mentioning, named } from '../sample/words.ts';

const FINDINGS = mentioning('search|result|hit|organic|article|doc|document|page|match|matches|news|post|web|stories');
/** A search may also return videos, news or questions, in lists of the same shape. */
const MAIN_FINDINGS = mentioning('web|organic');
const RELEVANCE = ending('score|relevance|rank|position|snippet|highlights?|excerpt');
const WORK_ITEM = named('status|state|priority|assignee|archived|due\\b.*|email|amount|(?:status|priority) name');
const QUERY: Role = {
  names: [ending('q|query|search terms?|query (?:original|string)|original query|keywords?')],
  kinds: ['text'],
};
const TOTAL: Role = {
  names: [
    ending('total (?:results|count|hits|estimated matches)|totalhits|nb hits|num found|hits total'),
    named('total'),
  ],
  fits: ({ values }) => /^\d+$/.test(String(values[0])),
};

export const proposeSearchResults: Proposer = ({ lists }) =>
  lists.flatMap((list) => {
    const { fields, around, secrets } = list;
    const title = pick(fields, TITLE);
    const description = pick(without(fields, title), DESCRIPTION);
    const url = pick(fields, LINK);
    // A link that is kept off the card still tells what kind of list this is.
    const isLinked = url ?? pick(secrets, LINK);
    const query = pick(around, QUERY);
    const isSearch = count(query, has(fields, RELEVANCE), /search/.test(list.keys.join()) || has(around, /search/, 2));
    const signs =
      count(
        isLinked,
        description,
        FINDINGS.test(list.keys.join(' ')),
        title?.key === 'title' || (isLinked && description),
      ) + isSearch;
    if (
      !title ||
      !(isLinked || description || (isSearch && fields.length <= 8)) ||
      signs < (has(fields, WORK_ITEM) && !isSearch ? 5 : 3)
    )
      return [];
    return {
      toolType: 'searchResults',
      score: (0.52 + signs * 0.025 + count(MAIN_FINDINGS.test(list.keys.join(' '))) * 0.03) * list.prominence,
      list,
      write: (draft) => ({
        uiData: {
          query: draft.value(query),
          totalResults: draft.value(pick(around, TOTAL)),
          results: {
            $each: list.each,
            title: draft.value(...pickWithFallbacks(fields, TITLE)),
            description: draft.value(description),
            url: draft.value(url),
            image: draft.value(pick(fields, IMAGE)),
          },
        },
      }),
    };
  });
