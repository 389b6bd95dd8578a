// Books one appointment: a calendar, a form and a summary. Each question is one request, held by `wait`.
//   CUECARD_URL=http://127.0.0.1:3000 CUECARD_API_KEY=... node examples/booking/book.mjs
import { createServer } from 'node:http';
import { setTimeout as delay } from 'node:timers/promises';

const MOST_TRIES = 60;

const { CUECARD_URL, CUECARD_API_KEY, PORT = 4000 } = process.env;
if (!CUECARD_URL || !CUECARD_API_KEY) {
  console.error('Set CUECARD_URL and CUECARD_API_KEY to the address and key of a running Cuecard.');
  process.exit(1);
}
const cuecard = CUECARD_URL.replace(/\/$/, '');
const { id, token } = await post('', {});

const page = `<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Book an appointment</title>
<script type="module" src="${cuecard}/static/widget.js"></script>
<agent-standard token="${token}" style="max-width: 40rem; height: 95vh; margin: auto"></agent-standard>`;
const site = createServer((_, response) => {
  response.writeHead(200, { 'Content-Type': 'text/html; charset=utf-8', Connection: 'close' }).end(page);
});
site.listen(PORT, '127.0.0.1', () => console.log(`Open http://127.0.0.1:${site.address().port}/`));

console.log(await book());
site.close().closeAllConnections();

async function book() {
  const slot = await ask('slot', {
    toolType: 'datePicker',
    audioResponse: { text: 'When would you like to come in?' },
    metadata: { title: 'Choose a time' },
    uiData: { availableDates: freeSlots() },
  });
  if (slot.action === 'cancel') return 'Cancelled.';

  const details = await ask('details', {
    toolType: 'form',
    audioResponse: { text: 'And who is it for?' },
    metadata: { title: 'Your details' },
    uiData: {
      submitLabel: 'Book',
      fields: [
        { name: 'name', label: 'Name', type: 'text', required: true },
        { name: 'email', label: 'Email', type: 'email', required: true },
      ],
    },
  });
  if (details.action === 'cancel') return 'Cancelled.';

  const { name, email } = details.value;
  const items = [
    { label: 'When', value: slot.text },
    { label: 'Name', value: name },
    { label: 'Email', value: email },
  ];
  await post(`/${id}/results?call=booked`, {
    client_side_data: {
      toolType: 'summary',
      audioResponse: { text: 'You are booked.' },
      metadata: { title: 'Your appointment' },
      uiData: { status: 'Confirmed', items },
    },
  });
  return `Booked ${slot.value} for ${name}.`;
}

/** Posting the same call again draws nothing new, and goes on waiting. */
async function ask(call, card) {
  for (;;) {
    const { answer } = await post(`/${id}/results?call=${call}&wait=60`, { client_side_data: card });
    if (answer) return answer;
  }
}

/** In place of a diary: three times on each of the next five days. */
function freeSlots() {
  const [year, month, day] = [new Date().getFullYear(), new Date().getMonth(), new Date().getDate()];
  return [1, 2, 3, 4, 5].flatMap((ahead) =>
    [9, 11, 14].map((hour) => new Date(year, month, day + ahead, hour).toISOString()),
  );
}

/** Each result names its call, so it is safe to send again while Cuecard restarts. */
async function post(path, body) {
  for (let tries = 1; ; tries++) {
    const { status, text } = await send(path, body);
    if (status >= 200 && status < 300) return JSON.parse(text);
    const cause = status ? `Cuecard answered ${status}: ${text}` : `Cuecard cannot be reached at ${cuecard}.`;
    const mayPass = !status || status === 429 || status >= 500;
    if (!mayPass || tries === MOST_TRIES) {
      console.error(cause);
      process.exit(1);
    }
    if (tries === 1) console.error(`${cause} Trying again for a minute.`);
    await delay(1000);
  }
}

/** Gives no status if the connection fails. */
async function send(path, body) {
  try {
    const response = await fetch(`${cuecard}/v1/conversations${path}`, {
      method: 'POST',
      headers: { Authorization: `Bearer ${CUECARD_API_KEY}`, 'Content-Type': 'application/json' },
      body: JSON.stringify(body),
    });
    return { status: response.status, text: await response.text() };
  } catch {
    return {};
  }
}
