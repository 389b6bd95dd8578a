import { SERVER_URL } from './server-url.ts';

type Area = 'localStorage' | 'sessionStorage';

// Where storage is blocked, even reading `window.localStorage` throws. The widget then works without saving anything.

export function readStorage(area: Area, name: string): string | undefined {
  try {
    return window[area].getItem(storageKey(name)) ?? undefined;
  } catch {
    return undefined;
  }
}

export function writeStorage(area: Area, name: string, value: string | undefined): void {
  try {
    if (value) window[area].setItem(storageKey(name), value);
    else window[area].removeItem(storageKey(name));
  } catch {}
}

/** One site may embed widgets from several servers. */
function storageKey(name: string): string {
  return `cuecard ${name} ${SERVER_URL}`;
}
