import { enableCopyButtons } from './copy.js';
import Agent from './widget.js';

const switches = document.getElementById('switches');
let applied;

applyOptions();
document.addEventListener('htmx:after:swap', applyOptions);
switches.addEventListener('change', () => {
  history.replaceState(null, '', `?${new URLSearchParams(new FormData(switches))}`);
  applyOptions();
});
enableCopyButtons();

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
