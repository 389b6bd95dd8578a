import { describe, expect, test } from 'vitest';
import { calls, chatRoute, connect, partsOf, returning, says, sse, success } from '../support/agents.ts';
import { note } from '../support/app.ts';

const lamp = note('Arc lamp', { audioResponse: { text: 'One lamp.' } });
const CARD = 'searchResults success';

describe('an approval', () => {
  async function asked(step = calls('refund', { q: 'A-1' }), settings = {}) {
    const ran = [];
    const refund = returning(({ q }) => ran.push(q) && lamp);
    const tools = { refund, free: returning(() => lamp), barred: refund, locate: returning(undefined) };
    const toolApproval = { refund: 'user-approval', free: 'approved', barred: 'denied' };
    const route = chatRoute([step], { tools, toolApproval });
    const rig = await connect(route, settings);
    await rig.page.say('Refund');
    return { ...rig, ran, route };
  }

  test.each([
    ['a click', (page) => page.answer({ value: true })],
    ['a typed word', (page) => page.send('yes.')],
    ['polite words', (page) => page.send('Yes please')],
    ['the button', (page) => page.answer('value=true')],
    ['a page of an older release', (page) => page.answer('option=0')],
    [
      'the API',
      (_, { app, id }) => app.request('POST', `/v1/conversations/${id}/calls/latest/answer`, { value: true }),
    ],
  ])('granted by %s runs the tool, and is itself no result', async (_, grant) => {
    const { page, ran, endpoint, ...rig } = await asked();
    expect(page.shown()).toEqual(['user: Refund', 'toolApproval success']);
    expect(page.entries()[1]).toContain('A-1');
    await page.turn(() => grant(page, rig));
    expect(page.shown().slice(-2)).toEqual([CARD, 'assistant: Done.']);
    await page.say('Thanks');
    expect(ran).toEqual(['A-1']);
    expect(page.reports()).toEqual([success('refund', lamp)]);
    expect(endpoint.requests[2].body.messages.map(({ role }) => role)).toEqual(['user', 'assistant', 'user']);
  });

  test.each([
    ['a no', (page) => page.answer({ value: false })],
    ['typed words', (page) => page.send('No, thanks!')],
    ['a cancel', (page) => page.answer({ action: 'cancel' })],
    ['moving on', (page) => page.send('Yes, but what does it cost?')],
  ])('refused by %s runs nothing, and the conversation goes on', async (_, refuse) => {
    const { page, ran, route } = await asked();
    await page.turn(() => refuse(page));
    await page.say('Yes');
    expect(page.shown().slice(-3)).toEqual(['assistant: Done.', 'user: Yes', 'assistant: Done.']);
    expect(partsOf(route.prompts().at(-1), 'tool-result')).toHaveLength(1);
    expect([ran, page.reports(), page.questions()]).toEqual([[], [], []]);
  });

  test('waits for the others of its step, but not for those that the route decided or never ran', async () => {
    const names = ['refund', 'refund', 'free', 'barred', 'locate'];
    const { page, ran, endpoint } = await asked(names.flatMap((name, n) => calls(name, { q: `A-${n}` }, `c${n}`)));
    expect(page.questions()).toHaveLength(2);
    await page.turn(() => page.answer({ value: false }));
    expect(endpoint.requests).toHaveLength(1);
    await page.turn(() => page.answer({ value: true }));
    expect(endpoint.errors).toEqual([]);
    expect(page.shown().slice(-2)).toEqual([CARD, 'assistant: Done.']);
    expect(ran).toEqual(['A-1']);
    expect(page.reports().map(({ toolName }) => toolName)).toEqual(['free', 'refund']);
  });

  test('shows no input of a tool whose output is not shared', async () => {
    const { page } = await asked(undefined, { conversation: { shareOutput: false } });
    expect(page.questions()).toHaveLength(1);
    expect(page.stream.raw).not.toContain('A-1');
    expect(page.entries()[1]).toContain('are not shown');
  });

  const two = [...calls('refund', { q: 'A-1' }, 'a'), ...calls('refund', { q: 'A-2' }, 'b')];

  test('shows every argument whole and as sent', async () => {
    const input = {
      body: 'long '.repeat(90),
      command: 'rm x <!-- ; rm y -->',
      to: 'b@b.example',
      file: 'a\u202egpj.exe',
      blanks: 'a\u3164\u2800\ufe0f ❤\ufe0f',
      deep: { n: [0] },
    };
    const request = [
      { type: 'tool-input-available', toolCallId: 'a', toolName: 'send', input },
      { type: 'tool-approval-request', toolCallId: 'a', approvalId: 'p', reason: 'Run <b>this</b>?' },
    ];
    const { page } = await connect((response) => response.end(sse(...request, { type: 'finish' })));
    await page.say('Go');
    const parts = [
      '<details',
      input.body,
      'rm x &lt;!-- ; rm y --&gt;',
      '>to<',
      input.to,
      'a⟨U+202E⟩gpj.exe',
      'a⟨U+3164⟩⟨U+2800⟩⟨U+FE0F⟩ ❤\ufe0f',
      '&quot;n&quot;:[0]',
      'Run &lt;b&gt;this',
    ];
    for (const part of parts) expect(page.entries()[1]).toContain(part);
  });

  test('that is neither granted nor refused says that it lapsed', async () => {
    const { page } = await asked();
    await page.say('Yes, but only half');
    expect(page.entries()[1]).toContain('lapsed');
  });

  test.each(['yes', 'no'])('is not decided by "%s" while another is open too', async (word) => {
    const { page, ran, endpoint } = await asked(two);
    await page.send(word);
    await expect.poll(() => page.entries().at(-1)).toContain('answer each on its card');
    expect([page.questions().length, endpoint.requests.length]).toEqual([2, 1]);
    await page.turn(() => page.answer({ value: false }));
    await page.say('yes');
    expect(ran).toEqual(['A-2']);
  });

  test('that was granted runs, though the visitor writes before deciding the other', async () => {
    const { page, ran, endpoint } = await asked(two);
    await page.turn(() => page.answer({ value: true }));
    await page.send('What time is it?');
    await page.ended(4);
    expect(ran).toEqual(['A-1']);
    expect(endpoint.errors).toEqual([]);
    expect(page.entries()[2]).toContain('lapsed');
    expect(endpoint.requests[2].body.messages.at(-1).parts[0].text).toBe('What time is it?');
  });

  test('that was granted, and whose turn failed, says that it may not have run once the visitor moves on', async () => {
    const { page, endpoint, route, ran } = await asked();
    endpoint.respond = (response) => response.writeHead(500).end();
    await page.turn(() => page.answer({ value: true }));
    endpoint.respond = route;
    await page.say('Hello?');
    expect(ran).toEqual([]);
    expect(page.entries()[1]).toContain('may not have run');
  });

  test('that ran keeps its arguments on its receipt, and no doubt', async () => {
    const { page } = await asked();
    await page.turn(() => page.answer({ value: true }));
    await page.say('Thanks');
    expect(page.entries()[1]).toContain('q: A-1');
    expect(page.entries()[1]).not.toContain('may not have run');
  });

  test('that is granted in mid-turn goes ahead of a message that was queued before it', async () => {
    const { page, endpoint } = await connect(undefined);
    await page.send('Refund');
    const { response } = await endpoint.request(1);
    await page.send('Hurry');
    const call = { toolCallId: 'a', toolName: 'refund', input: {} };
    response.write(
      sse({ type: 'tool-input-available', ...call }, { type: 'tool-approval-request', ...call, approvalId: 'p' }),
    );
    await expect.poll(page.questions).toHaveLength(1);
    await page.answer({ value: true });
    response.end(sse({ type: 'finish' }));
    expect((await endpoint.request(2)).body.messages.at(-1).parts[0]).toMatchObject({ approval: { approved: true } });
  });

  test('whose tool ran before its turn broke off keeps its card through a retry, and does not run again', async () => {
    const { page, endpoint, route, ran } = await asked();
    endpoint.respond = (response) =>
      response.end(sse({ type: 'tool-output-available', toolCallId: 'call_0', output: lamp }, ...says('Half')));
    await page.turn(() => page.answer({ value: true }));
    endpoint.respond = route;
    await page.turn(() => page.act(page.retryPath()));
    expect(page.shown()).toEqual(['user: Refund', 'toolApproval answered', CARD, 'assistant: Done.']);
    expect(JSON.stringify(endpoint.requests[2].body)).not.toContain('Half');
    expect([ran, partsOf(route.prompts().at(-1), 'tool-result').length]).toEqual([[], 1]);
  });
});
