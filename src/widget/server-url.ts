/** The server is wherever this script came from, path prefix included. */
export const SERVER_URL = new URL('..', import.meta.url).href;
