import AxeBuilder from '@axe-core/playwright';
import { useAgentsFile } from '../support/agents-file.ts';
import { test as base, card, expect } from '../support/browser.ts';
import { callMcpTool, startAgents } from '../support/browser-agents.ts';
import { hostPage, requestsTo } from '../support/host-page.ts';
import { toolResponse } from '../support/responses.ts';
import { scriptMicrophone } from '../support/speech.ts';

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern.
  agents: async ({}, use) => {
    const agents = await startAgents();
    await use(agents);
    await agents.close();
  },
  serverEnv: async ({ agents, site }, use) => {
    const agent = (protocol) => ({ origins: [site.url], endpoint: agents.endpoint(protocol) });
    const plain = { origins: [site.url] };
    await useAgentsFile({ 'ai-sdk': agent('ai-sdk'), 'ag-ui': agent('ag-ui'), plain }, use);
  },
  /** Opens a widget under a strict CSP, and resolves to its conversation's id. */
  chat: async ({ page, site, server }, use) => {
    const policy = `default-src 'none'; script-src 'self' ${server.url}; connect-src ${server.url}; require-trusted-types-for 'script'; trusted-types cuecard`;
    await use(async (agentName, shape = 'Standard', options = {}, source = '') => {
      const script = `window.results = []; window.violations = [];
        addEventListener('securitypolicyviolation', (event) => violations.push(event.violatedDirective));
        Agent.init${shape}({ ...${JSON.stringify({ agentName, ...options })}, onToolResult: (result) => results.push(result), ${source} });
        Agent.open();`;
      const body = '<main><h1>Shop</h1><agent-standard></agent-standard></main>';
      await page.goto(hostPage(site, server.url, { script, body, headers: { 'content-security-policy': policy } }));
      return (await page.evaluate('Agent.start()')).id;
    });
  },
});

const lamps = card('Lamps', 'One lamp.');
const dates = toolResponse('datePicker', { availableDates: ['2027-03-09'] }, { audioResponse: { text: 'Which day?' } });
const part = (page, name) => page.locator(`[part~=${name}]`);
const liveLines = (page) => page.locator('[aria-live=polite] p');

async function type(page, text) {
  await part(page, 'input').fill(text);
  await page.keyboard.press('Enter');
}

async function pickDate(page) {
  await page.locator('[data-date="2027-03-09"]').click();
  await page.getByRole('button', { name: 'Confirm' }).click();
}

for (const [protocol, shape] of [
  ['ai-sdk', 'Standard'],
  ['ag-ui', 'Popup'],
]) {
  test(`${protocol}: a card, speech and one callback, then history and a picked date`, async ({
    page,
    chat,
    agents,
    speech,
  }) => {
    agents.replies.push({ text: 'Let me **look**.', output: lamps }, { output: dates }, { text: 'Booked.' });
    await chat(protocol, shape);
    await type(page, 'Any lamps?');
    await expect(page.locator('[data-layout=productList]')).toContainText('Arc lamp');
    await expect(part(page, 'assistant').locator('strong')).toHaveText('look');
    await expect.poll(() => page.evaluate('results')).toEqual([{ toolName: 'show', status: 'success', output: lamps }]);

    await type(page, 'Book a visit');
    await pickDate(page);
    await expect(liveLines(page)).toHaveText([/Let me look/, /Booked/]);
    expect(agents.asked[1].map(({ role }) => role)).toEqual(['user', 'assistant', 'tool', 'user']);
    expect(JSON.stringify(agents.asked[1])).toMatch(/Any lamps.*Let me.*Arc lamp.*Book a visit/);
    expect(JSON.stringify(agents.asked[2].at(-1))).toMatch(/"user".*March 9, 2027/);
    expect(speech.said()).toEqual(['One lamp.', 'Which day?']);
    expect(await page.evaluate('results.map(({ output }) => output)')).toEqual([lamps, dates]);
    await expect(part(page, 'assistant').last()).toBeInViewport();
    expect(await page.evaluate('violations')).toEqual([]);
  });
}

test('an MCP result is drawn, spoken and reported, and an agent with no endpoint has no message box', async ({
  page,
  chat,
  server,
  speech,
}) => {
  const loads = requestsTo(page, 'widget-chat');
  await server.post(await chat('plain'), await callMcpTool(lamps), { format: 'mcp', tool: 'show' });
  await expect(page.locator('[data-layout=productList]')).toContainText('Arc lamp');
  await expect.poll(speech.said).toEqual(['One lamp.']);
  await expect.poll(() => page.evaluate('results')).toEqual([{ toolName: 'show', status: 'success', output: lamps }]);
  expect(loads).toEqual([]);
});

test('a turn can be stopped, even after a reload, and a failed one tried again, in Arabic at 320 px', async ({
  page,
  chat,
  agents,
}) => {
  await page.setViewportSize({ width: 320, height: 640 });
  await scriptMicrophone(page);
  agents.replies.push(
    { text: `${'Far away.\n\n'.repeat(12)}Once upon a`, hang: true },
    { status: 500 },
    { text: 'Here I am.' },
  );
  await chat('ai-sdk', 'Bubble', { locale: 'ar' });
  await type(page, 'A story');
  await expect(part(page, 'assistant')).toContainText('Once upon a');
  await expect(part(page, 'assistant')).toHaveCSS('direction', 'ltr');
  // The history is drawn before the box takes its room.
  await page.route(/widget-chat/, async (route) => {
    await page.locator('[data-connection=open]').waitFor({ state: 'attached' });
    await route.continue();
  });
  await page.reload();
  await expect(part(page, 'replying')).toBeVisible();
  await expect(part(page, 'replying')).toBeInViewport();
  await part(page, 'stop-reply').click();
  await expect(page.locator('[data-state=stopped]')).toBeVisible();
  await expect(part(page, 'replying')).toBeHidden();
  await expect.poll(() => agents.hangUps).toBe(1);

  await type(page, 'Hello?');
  await expect(part(page, 'retry')).toBeVisible();
  await expect(part(page, 'input')).toHaveCSS('font-size', '16px');
  await expect(part(page, 'send')).toBeInViewport({ ratio: 1 });
  expect((await part(page, 'send').boundingBox()).x).toBeLessThan((await part(page, 'input').boundingBox()).x);
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  await part(page, 'retry').click();
  await expect(part(page, 'message')).toHaveText([/A story/, /Once upon a/, /Hello/, /Here I am/]);
  await expect(page.locator('[data-state=failed]')).toHaveCount(0);
  expect(JSON.stringify(agents.asked.at(-1)).match(/Hello/g)).toHaveLength(1);
});

test('the box takes lines and compositions, and loses, repeats and reorders nothing', async ({ page, chat }) => {
  await page.addInitScript('window.SpeechRecognition = window.webkitSpeechRecognition = crypto.randomUUID = undefined');
  const id = await chat('ag-ui');
  const box = part(page, 'input');
  await type(page, '  ');
  await expect(part(page, 'talk')).toHaveCount(0);
  await box.fill('<b>one</b>');
  const { height } = await box.boundingBox();
  await box.dispatchEvent('keydown', { key: 'Enter', isComposing: true });
  await box.dispatchEvent('keydown', { key: 'Enter', keyCode: 229 });
  await box.press('Shift+Enter');
  await box.press('2');
  expect((await box.boundingBox()).height).toBeGreaterThan(height);

  // The first message is stored, and its reply is lost while a second waits behind it.
  const { promise: typed, resolve } = Promise.withResolvers();
  await page.route(/\/messages\?/, async (route) => {
    await Promise.all([route.fetch(), typed]);
    await route.abort();
  });
  await box.press('Enter');
  await type(page, 'three');
  resolve();
  await expect(page.getByRole('alert')).toHaveText('That did not go through. Try again.');
  await expect(box).toHaveValue('<b>one</b>\n2\nthree');
  await page.unrouteAll();
  await part(page, 'send').click();
  await expect(part(page, 'user')).toHaveText(['You: <b>one</b> 2', 'You: three']);
  await expect(page.getByRole('alert')).toHaveCount(0);
  await expect(box).toBeFocused();

  await type(page, 'long '.repeat(14_000));
  await expect(page.getByRole('alert')).toHaveText('That is too long for this conversation.');
  expect(await box.inputValue()).toHaveLength(69_999);
  await page.evaluate('Agent.reset()');
  await expect(box).toHaveValue('');
  expect((await page.evaluate('Agent.start()')).id).not.toBe(id);
});

test.describe('by voice', () => {
  test.use({ speechOptions: { mode: 'hang' } });

  test('it listens, sends, speaks and listens again, never both at once', async ({ page, chat, agents, speech }) => {
    const microphone = await scriptMicrophone(page);
    const speaks = async (text) => {
      await expect.poll(() => speech.said().at(-1)).toBe(text);
      expect(await microphone.isOpen()).toBe(false);
    };
    agents.replies.push(
      { text: 'Hello **there**.' },
      { text: 'Pick one.', output: dates },
      { text: 'Booked.' },
      { status: 503 },
    );
    await chat('ai-sdk', 'Bubble');
    await part(page, 'talk').click();
    await microphone.murmur('good');
    expect((await microphone.state()).lang).toBe('en-US');
    await expect(part(page, 'input')).toHaveAttribute('placeholder', 'good');
    await microphone.say('good morning');
    await speaks('Hello there.');
    await speech.finish(page);

    await microphone.say('book a visit');
    await speaks('Which day?');
    await page.keyboard.press('Shift');
    await expect.poll(microphone.isOpen).toBe(true);
    await pickDate(page);
    await speaks('Booked.');
    await part(page, 'talk').click();
    await microphone.say('thanks');
    await speaks('The assistant could not answer');
    await part(page, 'top').click();
    await expect.poll(microphone.isOpen).toBe(true);

    // A new locale redraws the conversation, with every turn in it.
    await page.evaluate("Agent.initBubble({ agentName: 'ai-sdk', locale: 'en-GB' })");
    await expect(page.locator('article').first()).toHaveAttribute('lang', 'en-GB');
    await microphone.say('again');
    await speaks('Noted.');
    expect(speech.said()).toEqual([
      'Hello there.',
      'Which day?',
      'Booked.',
      'The assistant could not answer',
      'Noted.',
    ]);
    await expect(liveLines(page)).toHaveText([/Pick one/]);
    await expect(part(page, 'user')).toHaveText([/good morning/, /book a visit/, /thanks/, /again/]);
    expect((await microphone.state()).overlaps).toBe(0);
  });

  test('the microphone stops when it should', async ({ page, chat, server }) => {
    const microphone = await scriptMicrophone(page);
    const { id, token } = await server.conversation({ agent: 'ag-ui' });
    await chat(undefined, 'Bubble', { token });
    const endings = {
      async silence() {
        for (let count = 0; count < 3; count++) await microphone.fail('no-speech');
      },
      async refusal() {
        await microphone.fail('not-allowed');
        await expect(page.getByRole('alert')).toHaveText('The microphone is not available');
      },
      button: () => part(page, 'talk').click(),
      typing: () => part(page, 'input').press('a'),
      closing: () => part(page, 'close').click(),
      reset: () => page.evaluate('Agent.reset()'),
      removal: () => page.evaluate("document.querySelector('agent-bubble').remove()"),
      erasure: () => server.request('DELETE', `/v1/conversations/${id}`),
    };
    for (const [cause, end] of Object.entries(endings)) {
      await page.evaluate(`Agent.initBubble({ token: '${token}' }); Agent.open(); Agent.start()`);
      await part(page, 'talk').click();
      await expect.poll(microphone.isOpen, cause).toBe(true);
      const button = await part(page, 'talk').elementHandle();
      await end();
      await expect.poll(() => button.getAttribute('aria-pressed'), cause).toBe('false');
      expect(await microphone.isOpen(), cause).toBe(false);
    }
    await expect(part(page, 'input')).toBeDisabled();
  });
});

test('an approval shows its arguments whole at 320 px, and a retry removes what a renderer drew', async ({
  page,
  chat,
  agents,
}) => {
  await page.setViewportSize({ width: 320, height: 640 });
  const input = {
    body: `${'Dear customer, '.repeat(40)}THE END`,
    to: 'other@example.test',
    command: 'ls <!-- ; more -->',
  };
  const call = (toolCallId, toolName) => ({ type: 'tool-input-available', toolCallId, toolName, input });
  agents.replies.push(
    {
      events: [
        call('a', 'send_mail'),
        { type: 'tool-approval-request', toolCallId: 'a', approvalId: 'p' },
        { type: 'finish' },
      ],
    },
    { events: [{ type: 'tool-output-available', toolCallId: 'a', output: {} }, { type: 'finish' }] },
    { events: [call('b', 'track'), { type: 'tool-output-available', toolCallId: 'b', output: lamps }] },
    { events: [{ type: 'text-delta', id: 't', delta: 'Here it is.' }, { type: 'finish' }] },
  );
  await chat(
    'ai-sdk',
    'Standard',
    {},
    `uiRenderers: { track: () => Object.assign(document.createElement('p'), { textContent: 'Own view' }) }`,
  );
  await type(page, 'Write to them');
  const approval = page.locator('[data-layout=toolApproval]');
  await expect(approval.getByText('other@example.test')).toBeVisible();
  await expect(approval.getByText(input.command)).toBeVisible();
  await approval.locator('summary').click();
  await expect(approval.getByText(input.body)).toBeVisible();
  expect((await new AxeBuilder({ page }).include('agent-standard').analyze()).violations).toEqual([]);
  await approval.getByRole('button', { name: 'Yes' }).click();
  await expect(approval).toHaveAttribute('data-state', 'answered');

  await type(page, 'Where is it?');
  await expect(page.getByText('Own view')).toBeVisible();
  await page.getByRole('button', { name: 'Try again' }).click();
  await expect(part(page, 'assistant')).toHaveText(/Here it is/);
  await expect(page.getByText('Own view')).toHaveCount(0);
});
