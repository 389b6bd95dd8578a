import { SERVER_URL } from './server-url.ts';

interface Translation {
  lang: string;
  dir: string;
  strings?: Record<string, string>;
}

/** The widget's labels in a language. English is bundled, so it has no `strings`. */
export async function fetchTranslation(locale: string): Promise<Translation> {
  if (/^en\b/.test(locale)) return { lang: 'en', dir: 'ltr' };
  return (await fetch(`${SERVER_URL}v1/widget/strings?${new URLSearchParams({ locale })}`)).json();
}
