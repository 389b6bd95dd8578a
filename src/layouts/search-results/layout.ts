import { z } from 'zod';
import { batchesOf } from '../../cards/batches.ts';
import { defineLayout, type ViewContext } from '../../cards/layout.ts';
import { shortenTexts } from '../../cards/shorten.ts';
import { actions } from '../../fields/actions.ts';
import { image } from '../../fields/image.ts';
import { link, siteName } from '../../fields/link.ts';
import { count, formatExact, number } from '../../fields/number.ts';
import { item, list } from '../../fields/reading.ts';
import { text } from '../../fields/text.ts';
import { isolate } from '../../locales/isolate.ts';
import type phrases from './phrases.json';

const result = item({ title: text, description: text, url: link, image, score: number, actions }, 'title');

export default defineLayout({
  schema: z.object(
    { query: text, totalResults: count, results: list(result) },
    { error: 'must be an object with "results"' },
  ),
  shorten: (data) => shortenTexts(data),
  items: ({ results = [] }) =>
    results.map(({ title, url, actions }) => ({ name: title ?? (url && siteName(url)), actions })),
  view: ({ query: sentQuery, totalResults, results = [] }, context: ViewContext<typeof phrases>) => {
    const { locale, t } = context;
    const query = sentQuery && isolate(sentQuery, locale);
    const { shown, more } = batchesOf(results, context);
    return {
      more,
      caption: caption(query, totalResults, context),
      empty: query ? t('noResultsFor', { query }) : t('noResults'),
      hasImages: results.some((each) => each.image),
      results: shown.map(({ title, description, url, image, score, actions }) => {
        const site = url && siteName(url);
        return {
          title: title ?? (site || t('untitledResult')),
          site: title && site,
          score: score === undefined ? undefined : t('score', { value: formatExact(score, locale) }),
          description,
          url,
          image,
          actions,
        };
      }),
    };
  },
});

function caption(
  query: string | undefined,
  count: number | undefined,
  { t }: ViewContext<typeof phrases>,
): string | undefined {
  if (count) return query ? t('resultsFor', { count, query }) : t('results', { count });
  return query && t('searchFor', { query });
}
