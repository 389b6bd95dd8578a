import type { Attachments } from '../../conversation/attachments.ts';
import { siteName } from '../../fields/link.ts';
import { translator } from '../../locales/translate.ts';
import { view } from '../../views/templates.ts';

const template = view('attachments');

/** A reply's sources, or one of its files. */
export function drawAttachments({ sources, moreSources, file }: Attachments, locale = 'en'): string {
  const t = translator(locale);
  const isInline = file?.url?.startsWith('data:');
  return template({
    t,
    more: moreSources ? `+${moreSources.toLocaleString(locale)}` : undefined,
    sources: sources?.map(({ url, title }) => {
      const site = url && siteName(url);
      return { url, title: title ?? site, site: title && title !== site ? site : undefined };
    }),
    file: file && {
      ...file,
      download: isInline ? `file.${file.extension}` : undefined,
      details: [file.extension?.toUpperCase(), file.url && !isInline && siteName(file.url)].filter(Boolean).join(' · '),
    },
  });
}
