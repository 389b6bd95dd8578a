import { SERVER } from './server-url.ts';

type Area = 'localStorage' | 'sessionStorage';

// Even naming a storage area throws where it is blocked. The widget then works, and forgets.

export function recall(area: Area, name: string): string | undefined {
  try {
    return window[area].getItem(`cuecard ${name} ${SERVER}`) ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(area: Area, name: string, value: string | undefined): void {
  try {
    if (value) window[area].setItem(`cuecard ${name} ${SERVER}`, value);
    else window[area].removeItem(`cuecard ${name} ${SERVER}`);
  } catch {}
}
