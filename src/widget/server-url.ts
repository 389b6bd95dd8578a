/** The server is wherever this script came from, path prefix included. */
export const SERVER = new URL('..', import.meta.url).href;
