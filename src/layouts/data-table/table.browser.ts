/** Shows a table's first row after it is paged, sorted or searched, since a morph keeps the scroll position. */
export default function showFirstRows(root: ShadowRoot): void {
  root.addEventListener('htmx:after:swap', ({ target }) => {
    const control = (target as Element).closest('.cc-sort, .cc-table-footer, .cc-table-search');
    const scroller = control?.closest('article')?.querySelector('.cc-table-scroll');
    if (!control || !scroller) return;
    scroller.scrollTop = 0;
    // The pager of a tall table may be all that is in sight.
    if (control.matches('.cc-table-footer')) scroller.querySelector('tr')?.scrollIntoView({ block: 'nearest' });
  });
}
