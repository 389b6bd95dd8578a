import { SERVER_URL } from './server-url.ts';

export type Area = 'localStorage' | 'sessionStorage';

// Where storage is blocked, even reading `window.localStorage` throws, and so may opening a channel.

export function readStorage(area: Area, name: string): string | undefined {
  try {
    return window[area].getItem(storageKey(name)) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Returns false if storage is blocked or full. */
export function writeStorage(area: Area, name: string, value: string | undefined): boolean {
  try {
    if (value) window[area].setItem(storageKey(name), value);
    else window[area].removeItem(storageKey(name));
    return true;
  } catch {
    return false;
  }
}

/** Close it on `pagehide`: a message to an open channel evicts its page from the back/forward cache. */
export function openChannel<Message>(name: string, receive: (message: Message) => void): BroadcastChannel | undefined {
  try {
    const channel = new BroadcastChannel(storageKey(name));
    channel.onmessage = ({ data }): void => receive(data);
    return channel;
  } catch {
    return undefined;
  }
}

/** One site may embed widgets from several servers. */
export function storageKey(name: string): string {
  return `cuecard ${name} ${SERVER_URL}`;
}
