const DOWNLOAD = '.cc-table-download';
/** Revoking the URL sooner would break the download in a browser that first asks where to save. */
const REVOKE_AFTER_MS = 60_000;

export default function enhanceTables(root: ShadowRoot): void {
  showFirstRows(root);
  saveDownloads(root);
}

/** Shows a table's first row after it is paged, sorted or searched, since a morph keeps the scroll position. */
function showFirstRows(root: ShadowRoot): void {
  root.addEventListener('htmx:after:swap', ({ target }) => {
    const control = (target as Element).closest('.cc-sort, .cc-table-footer, .cc-table-search');
    const scroller = control?.closest('article')?.querySelector('.cc-table-scroll');
    if (!control || !scroller || (target as Element).matches(DOWNLOAD)) return;
    scroller.scrollTop = 0;
    // The pager of a tall table may be all that is in sight.
    if (control.matches('.cc-table-footer')) scroller.querySelector('tr')?.scrollIntoView({ block: 'nearest' });
  });
}

/** htmx makes the request, so that the token travels in a header. The response is saved instead of swapped in. */
function saveDownloads(root: ShadowRoot): void {
  root.addEventListener('htmx:before:response', (event) => {
    const button = event.target as HTMLElement;
    const response: Response = (event as CustomEvent).detail.ctx.response.raw;
    if (!button.matches(DOWNLOAD) || !response.ok) return;
    event.preventDefault();
    response.blob().then(
      (file) => save(file, button.dataset.filename),
      // The panel shows this failure as it does that of any other control.
      () =>
        button.dispatchEvent(new CustomEvent('htmx:error', { bubbles: true, detail: (event as CustomEvent).detail })),
    );
  });
}

function save(file: Blob, name = ''): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), REVOKE_AFTER_MS);
}
