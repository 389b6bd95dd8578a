import { enableCopyButtons } from './copy.js';
import { keepDraft } from './draft.js';
import { onFailure } from './failures.js';
import Agent from './widget.js';

const switches = document.getElementById('switches');
const report = document.getElementById('report');
let applied;

applyOptions();
document.addEventListener('htmx:after:swap', applyOptions);
switches.addEventListener('change', () => {
  history.replaceState(null, '', `?${new URLSearchParams(new FormData(switches))}`);
  applyOptions();
});
enableCopyButtons();
keepDraft();

// The first post may be over before the second half of a double click, so the clicks are counted.
for (const button of document.querySelectorAll('[form=editor]')) {
  button.addEventListener('click', (event) => event.detail > 1 && event.preventDefault());
}
document.addEventListener('htmx:before:request', () => report.replaceChildren('Sending…'));
document.addEventListener('htmx:after:swap', revealRefusal);
onFailure((_, textContent) => {
  const line = Object.assign(document.createElement('p'), { className: 'outcome', textContent });
  line.dataset.outcome = 'failed';
  report.replaceChildren(line);
  revealRefusal();
});

/** On a phone the report is a screen or two below the button. */
function revealRefusal() {
  if (report.querySelector('[data-outcome=refused], [data-outcome=failed]'))
    report.scrollIntoView({ block: 'nearest' });
}

function applyOptions() {
  const { theme, locale } = Object.fromEntries(new FormData(switches));
  const options = { token: document.getElementById('token').value, theme, locale };
  if (JSON.stringify(options) === applied) return;
  applied = JSON.stringify(options);
  Agent.initStandard(options);
  document.getElementById('embed').textContent = embedSnippet(options);
}

function embedSnippet({ token, theme, locale }) {
  return `<script type="module">
  import Agent from '${new URL('widget.js', import.meta.url)}';
  Agent.initStandard({
    token: '${token}',
    theme: '${theme}', locale: '${locale}',
  });
</script>
<agent-standard style="width: 100%; height: 600px"></agent-standard>`;
}
