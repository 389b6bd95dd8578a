import type { AgentOptions } from './api.ts';
import { SERVER_URL } from './server-url.ts';

/**
 * A path on the server, with the visitor's locale and time zone. `sender` identifies one widget, so that the stream can
 * confirm its answer if the HTTP response is lost.
 */
export function requestUrl(path: string, { locale }: AgentOptions, sender: string): string {
  const url = new URL(path, SERVER_URL);
  if (locale) url.searchParams.set('locale', locale);
  url.searchParams.set('browserLocale', navigator.language);
  url.searchParams.set('browserTimeZone', timeZone());
  url.searchParams.set('sender', sender);
  return url.href;
}

/**
 * Prefers `Temporal`: a page's first `DateTimeFormat` loads locale data, which delays the first card on a slow phone.
 */
function timeZone(): string {
  return globalThis.Temporal?.Now.timeZoneId() ?? Intl.DateTimeFormat().resolvedOptions().timeZone;
}
