import { card, expect, test } from '../support/browser.ts';

// Speech is in order, so hearing a later card proves that an earlier one stayed silent.

test('new cards are spoken once, and history never', async ({ embed, server, conversation, speech, page }) => {
  await server.post(conversation.id, card('Old', 'Old news.'));
  const widget = await embed();
  await server.post(conversation.id, card('A', 'One.'), { call: 'a' });
  await server.post(conversation.id, card('A', 'One.'), { call: 'a' });
  await server.post(conversation.id, card('B', 'Two.'));
  await expect.poll(speech.said).toEqual(['One.', 'Two.']);

  await page.reload();
  await widget.connectionIs('open');
  await server.post(conversation.id, card('C', 'Three.'));

  await expect.poll(speech.said).toEqual(['One.', 'Two.', 'Three.']);
  await expect(widget.cards).toHaveCount(4);
});

test('a card with no audio text is silent, and audio text with no uiData is spoken', async ({
  embed,
  server,
  conversation,
  speech,
}) => {
  const widget = await embed();

  await server.post(conversation.id, card('Quiet'));
  await server.post(conversation.id, {
    client_side_data: { toolType: 'productList', audioResponse: { text: 'None.' } },
  });

  await expect(widget.cards.first()).toContainText('Quiet');
  await expect.poll(speech.said).toEqual(['None.']);
});

test.describe('while the engine is still speaking', () => {
  test.use({ speechOptions: { mode: 'hang' } });

  test('the next card is drawn at once and waits its turn', async ({ embed, server, conversation, speech, page }) => {
    const widget = await embed();
    await server.post(conversation.id, card('A', 'One.'));
    await server.post(conversation.id, card('B', 'Two.'));
    await expect(widget.cards).toHaveCount(2);
    await expect.poll(speech.said).toEqual(['One.']);

    await speech.finish(page);

    await expect.poll(speech.said).toEqual(['One.', 'Two.']);
    expect(speech.cancelled()).toEqual([]);
  });

  test('an utterance that never ends is given up, and a voice that loaded late is used', async ({
    embed,
    server,
    conversation,
    speech,
    page,
  }) => {
    await page.clock.install();
    const widget = await embed();
    await server.post(conversation.id, card('A', 'One.'));
    await server.post(conversation.id, card('B', 'Two.'));
    await expect(widget.cards).toHaveCount(2);
    await page.evaluate(() => {
      speechSynthesis.getVoices = () => [{ name: 'Late', lang: 'en-US' }];
    });

    await page.clock.fastForward(10_000);

    await expect.poll(speech.utterances).toMatchObject([{ text: 'One.' }, { text: 'Two.', voice: 'Late' }]);
    expect(speech.cancelled()).toContain('One.');
  });

  test('Stop drops what is waiting, and later cards speak', async ({ embed, server, conversation, speech }) => {
    const widget = await embed();
    await server.post(conversation.id, card('A', 'One.'));
    await server.post(conversation.id, card('B', 'Two.'));
    await expect(widget.cards).toHaveCount(2);

    await widget.button('Stop').click();

    await expect.poll(speech.cancelled).toContain('One.');
    await expect(widget.button('Stop')).toBeHidden();
    await server.post(conversation.id, card('C', 'Three.'));
    await expect.poll(speech.said).toEqual(['One.', 'Three.']);
  });

  test('Mute silences it, and every card until it is pressed again', async ({
    embed,
    server,
    conversation,
    speech,
  }) => {
    const widget = await embed();
    const mute = widget.button('Mute');
    await server.post(conversation.id, card('A', 'One.'));
    await expect.poll(speech.said).toEqual(['One.']);

    await mute.click();
    await expect(mute).toHaveAttribute('aria-pressed', 'true');
    await expect.poll(speech.cancelled).toEqual(['One.']);
    await server.post(conversation.id, card('B', 'Two.'));
    await expect(widget.cards).toHaveCount(2);

    await mute.click();
    await expect(mute).toHaveAttribute('aria-pressed', 'false');
    await server.post(conversation.id, card('C', 'Three.'));
    await expect.poll(speech.said).toEqual(['One.', 'Three.']);
  });
});

test.describe('where the browser blocks speech', () => {
  test.use({ speechOptions: { mode: 'refuse' } });

  test('the card is drawn with a button that plays it', async ({ embed, server, conversation, speech }) => {
    const widget = await embed();
    await server.post(conversation.id, card('A', 'One.'));
    await expect(widget.cards).toBeVisible();
    await expect.poll(speech.refused).toEqual(['One.']);

    await widget.button('Play').click();

    await expect.poll(speech.said).toEqual(['One.']);
    await server.post(conversation.id, card('B', 'Two.'));
    await expect.poll(speech.said).toEqual(['One.', 'Two.']);
  });
});

test('one conversation in two tabs has two cards and one voice', async ({
  embed,
  server,
  conversation,
  speech,
  context,
}) => {
  const older = await embed();
  const newer = await embed({ page: await context.newPage() });

  await server.post(conversation.id, card('A', 'One.'));
  await expect(older.cards).toHaveCount(1);
  await expect(newer.cards).toHaveCount(1);
  await expect.poll(() => speech.said(newer.page)).toEqual(['One.']);

  await newer.page.close();
  await older.host.click();
  await server.post(conversation.id, card('B', 'Two.'));
  await expect.poll(() => speech.said(older.page)).toEqual(['Two.']);
});

test.describe('where the engine must first speak within a tap', () => {
  test.use({ speechOptions: { mode: 'prime' } });

  test('the first tap on the page primes it', async ({ embed, server, conversation, speech, page }) => {
    await embed();
    await page.getByRole('heading', { name: 'Shop' }).click();
    await server.post(conversation.id, card('A', 'One.'));

    await expect.poll(speech.said).toEqual(['One.']);
    expect(speech.refused()).toEqual([]);
  });
});

test.describe('with no voices and no end events', () => {
  test.use({ speechOptions: { mode: 'quiet', voices: [] } });

  test('long text is all said, in short pieces, and the next card too', async ({
    embed,
    server,
    conversation,
    speech,
  }) => {
    const prices = Array.from({ length: 30 }, (_, index) => `lamp ${index} is $1,049.50`).join(', ');
    await embed();
    await server.post(conversation.id, card('A', prices));
    await server.post(conversation.id, card('B', 'Next.'));

    await expect.poll(() => speech.said().join(' ')).toBe(`${prices} Next.`);
    expect(Math.max(...speech.said().map((piece) => piece.length))).toBeLessThanOrEqual(160);
  });
});

test.describe('with several voices', () => {
  const voices = [
    { name: 'Ada', lang: 'en-US' },
    { name: 'Bea', lang: 'en-GB' },
    { name: 'Paz', lang: 'es_MX' },
  ];
  test.use({ speechOptions: { voices } });

  test('final text is said plainly, in the chosen voice or its own language', async ({
    embed,
    server,
    conversation,
    speech,
  }) => {
    const widget = await embed({ options: { voice: 'Bea', rate: 1.5 } });
    await server.post(conversation.id, card('Half', 'Not yet.'), { call: 'a', status: 'partial' });
    await expect(widget.cards).toContainText('Half');
    await server.post(conversation.id, card('A', '**Two** [shoes](https://example.com/a)'), { call: 'a' });
    const spanish = card('B', 'Dos zapatos.');
    spanish.client_side_data.audioResponse.lang = 'es';
    await server.post(conversation.id, spanish);

    await expect.poll(speech.utterances).toEqual([
      { text: 'Two shoes', lang: 'en-US', voice: 'Bea', rate: 1.5 },
      { text: 'Dos zapatos.', lang: 'es', voice: 'Paz', rate: 1.5 },
    ]);
  });
});

test('mute is remembered, and replay speaks all the same, between two events', async ({
  embed,
  server,
  conversation,
  speech,
  page,
}) => {
  const widget = await embed();
  await widget.button('Mute').click();
  await page.reload();
  await widget.connectionIs('open');
  await expect(widget.button('Mute')).toHaveAttribute('aria-pressed', 'true');
  await page.evaluate(() => {
    window.heard = [];
    for (const type of ['agent:speechstart', 'agent:speechend'])
      document.addEventListener(type, () => heard.push(type));
  });
  await server.post(conversation.id, card('A', 'One.'));
  await server.post(conversation.id, card('B', 'Two.'));
  await expect(widget.host.locator('[aria-live] p')).toHaveText(['One.', 'Two.']);

  await widget.part('replay').last().click();

  await expect.poll(speech.said).toEqual(['Two.']);
  await expect.poll(() => page.evaluate(() => heard)).toEqual(['agent:speechstart', 'agent:speechend']);
});

test('after more than a minute away, only the newest card is spoken', async ({
  embed,
  server,
  conversation,
  speech,
  network,
  page,
}) => {
  await page.clock.install();
  const widget = await embed({ via: network.url });
  network.refuse();
  await widget.connectionIs('retrying');
  await server.post(conversation.id, card('A', 'One.'));
  await server.post(conversation.id, card('B', 'Two.'));
  await page.clock.fastForward(61_000);

  network.recover();

  await expect(widget.cards).toHaveCount(2);
  await expect.poll(speech.said).toEqual(['Two.']);
});

test.describe('on a server whose clock can be put forward', () => {
  const jumps = "const{now}=Date;process.on('SIGUSR2',()=>{Date.now=()=>now()+61e3;console.log('jumped')})";
  test.use({ serverEnv: { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(jumps)}` } });

  test('of a conversation that went on elsewhere, only the newest card is spoken', async ({
    embed,
    server,
    speech,
    page,
  }) => {
    const widget = await embed();
    const other = await server.conversation();
    for (const text of ['One.', 'Two.']) await server.post(other.id, card('A', text));
    server.program.child.kill('SIGUSR2');
    await server.program.printed(/jumped/);

    await page.evaluate((token) => window.Agent.initStandard({ token }), other.token);

    await expect(widget.cards).toHaveCount(2);
    await expect.poll(speech.said).toEqual(['Two.']);
  });
});

test('with no engine, the text goes to the live region', async ({ embed, server, conversation, page }) => {
  await page.addInitScript(() => Object.defineProperty(window, 'speechSynthesis', { value: undefined }));
  const widget = await embed();
  await server.post(conversation.id, card('A', 'One.'));

  await expect(widget.host.locator('[aria-live] p')).toHaveText(['One.']);
  await expect(widget.part('replay')).toBeHidden();
});
