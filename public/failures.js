export const UNREACHABLE = 'Cuecard could not be reached. Check that it is running, and try again.';

/** Calls `tell(element, text)` for an htmx request that got no fragment to show, and keeps htmx from swapping it in. */
export function onFailure(tell) {
  document.addEventListener('htmx:error', ({ target, detail }) => {
    // A request that a later one replaced has not failed.
    if (detail.error?.name !== 'AbortError') tell(target, UNREACHABLE);
  });
  document.addEventListener('htmx:after:request', (event) => {
    const { response, text } = event.detail.ctx;
    const type = response.headers.get('Content-Type') ?? '';
    if (response.status < 400 || (response.status < 500 && type.includes('html'))) return;
    event.preventDefault();
    tell(event.target, type.includes('problem+json') ? JSON.parse(text).detail : UNREACHABLE);
  });
}
