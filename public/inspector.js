const [entries, paging, dock, marker] = ['entries', 'paging', 'dock', 'marker'].map((id) =>
  document.getElementById(id),
);
// A 422 is a cursor into a conversation whose id has since been given to another.
const STATES = { 200: 'live', 204: 'live', 401: 'signedOut', 404: 'gone', 422: 'gone', 503: 'storeAway' };
const NEAR_END_PX = 48;

/** The page as it was before the last reply was swapped in. */
let before;

// Without htmx nothing polls, so the page goes on saying that it is not live.
if (dock && window.htmx) {
  showState('live');
  document.addEventListener('htmx:before:request', (event) => {
    if (document.hidden || ['signedOut', 'gone'].includes(dock.dataset.state)) event.preventDefault();
  });
  document.addEventListener('htmx:after:request', (event) => {
    const { status } = event.detail.ctx.response;
    showState(STATES[status] ?? 'unreachable');
    // What is on the page stays readable, whatever has gone wrong.
    if (status !== 200) return event.preventDefault();
    before = { size: size(), follows: isAtEnd() && getSelection().type !== 'Range' };
  });
  document.addEventListener('htmx:error', () => showState('unreachable'));
  new MutationObserver(followOrOffer).observe(dock.parentElement, { childList: true, subtree: true });
  addEventListener('scroll', () => {
    if (isAtEnd()) marker.hidden = true;
  });
  marker.addEventListener('click', () => {
    // The marker is about to be hidden, which would lose the focus.
    entries.lastElementChild.tabIndex = -1;
    entries.lastElementChild.focus({ preventScroll: true });
    scrollToEnd();
  });
}

function followOrOffer() {
  if (before?.follows) scrollToEnd();
  else if (before && size() > before.size && !isAtEnd()) marker.hidden = false;
}

function size() {
  return entries.childElementCount + paging.childElementCount;
}

function isAtEnd() {
  return document.documentElement.scrollHeight - scrollY - innerHeight < NEAR_END_PX;
}

function scrollToEnd() {
  scrollTo({ top: document.documentElement.scrollHeight });
}

function showState(state) {
  dock.dataset.state = state;
  for (const words of dock.querySelectorAll('[data-when]')) words.hidden = words.dataset.when !== state;
}
