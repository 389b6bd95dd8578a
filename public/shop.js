import Agent from './widget.js';

const START_URL = new URL('../shop/conversations', import.meta.url);
const TOKEN_KEY = `shop-token ${START_URL.pathname}`;
const widget = document.querySelector('agent-standard');
const problem = document.querySelector('#problem');
let tokenInUse;

// With the lock, tabs that need a new conversation at the same moment share one.
Agent.initStandard({ token: () => navigator.locks?.request(TOKEN_KEY, findToken) ?? findToken() });
document.querySelector('#start-over').addEventListener('click', () => Agent.reset());
for (const button of document.querySelectorAll('.phrases button')) {
  button.addEventListener('click', () => say(button.textContent));
}

/** The widget asks again only after a reset or an expiry, so the token in use is never given twice. */
async function findToken() {
  const stored = withStorage((storage) => storage.getItem(TOKEN_KEY));
  tokenInUse = stored && stored !== tokenInUse ? stored : await startConversation();
  withStorage((storage) => storage.setItem(TOKEN_KEY, tokenInUse));
  return tokenInUse;
}

async function startConversation() {
  const response = await fetch(START_URL, { method: 'POST', headers: { 'X-Shop': 'true' } });
  const { token, detail } = await response.json();
  if (!response.ok) throw new Error(detail);
  return token;
}

/** Where storage is blocked, each page has a conversation of its own. */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

function say(phrase) {
  problem.textContent = '';
  widget.scrollIntoView({ block: 'nearest' });
  Agent.send(phrase).catch((error) => {
    problem.textContent = error.message;
  });
}
