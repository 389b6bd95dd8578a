import type { BrowserContext, Page } from '@playwright/test';

type Utterance = { text: string; lang: string; voice: string | null; rate: number };

export type SpeechOptions = {
  /**
   * `end` finishes each utterance at once, `hang` only on `finish`, and `quiet` with no `end` event.
   * `refuse` is not-allowed until a click, and `prime` until an utterance within a click.
   */
  mode?: 'end' | 'hang' | 'quiet' | 'refuse' | 'prime';
  voices?: { name: string; lang: string }[];
};

/** Replaces `speechSynthesis` in every page of a context, and records what is said, across tabs and reloads. */
export async function recordSpeech(context: BrowserContext, options: SpeechOptions) {
  const events: (Utterance & { kind: 'said' | 'refused' | 'cancelled'; page: Page })[] = [];
  await context.exposeBinding('reportSpeech', ({ page }, event) => events.push({ ...event, page }));
  await context.addInitScript(installFake, options);
  // A blank utterance only primes the engine, so nobody hears it.
  const of = (kind: string, page?: Page) =>
    events.filter((event) => event.kind === kind && event.text.trim() && (!page || event.page === page));
  return {
    /** The texts that began to sound, in order: in one tab, or in all. */
    said: (page?: Page) => of('said', page).map(({ text }) => text),
    refused: () => of('refused').map(({ text }) => text),
    cancelled: () => of('cancelled').map(({ text }) => text),
    utterances: (): Utterance[] => of('said').map(({ text, lang, voice, rate }) => ({ text, lang, voice, rate })),
    /** Ends the utterance that is hanging. */
    finish: (page: Page) => page.evaluate(() => speechSynthesis.finish()),
  };
}

function installFake({ mode = 'end', voices = [{ name: 'Ada', lang: 'en-US' }] }: SpeechOptions): void {
  let allowed = mode !== 'refuse' && mode !== 'prime';
  let queue = [];
  addEventListener('click', () => (allowed ||= mode === 'refuse'), { capture: true });

  const report = (kind, { text, lang, voice, rate }) =>
    window.reportSpeech({ kind, text, lang, voice: voice?.name ?? null, rate });
  const fire = (utterance, type, error?) => {
    const event = Object.assign(new Event(type), { utterance, error });
    utterance.dispatchEvent(event);
    utterance[`on${type}`]?.(event);
  };
  const begin = (utterance) => {
    report('said', utterance);
    setTimeout(() => {
      if (queue[0] !== utterance) return;
      fire(utterance, 'start');
      if (queue[0] === utterance && (mode !== 'hang' || !utterance.text.trim())) speechSynthesis.finish();
    });
  };

  class FakeSynthesis extends EventTarget {
    paused = false;
    get speaking() {
      return queue.length > 0;
    }
    get pending() {
      return queue.length > 1;
    }
    getVoices() {
      return voices.map((voice, index) => ({ default: index === 0, localService: true, ...voice }));
    }
    speak(utterance) {
      allowed ||= window.event?.type === 'click';
      if (!allowed) {
        report('refused', utterance);
        setTimeout(() => fire(utterance, 'error', 'not-allowed'));
      } else if (queue.push(utterance) === 1) begin(utterance);
    }
    cancel() {
      for (const [index, utterance] of queue.entries()) {
        report('cancelled', utterance);
        setTimeout(() => fire(utterance, 'error', index === 0 ? 'interrupted' : 'canceled'));
      }
      queue = [];
    }
    finish() {
      const finished = queue.shift();
      if (queue[0]) begin(queue[0]);
      if (finished && mode !== 'quiet') fire(finished, 'end');
    }
    pause() {
      this.paused = true;
    }
    resume() {
      this.paused = false;
    }
  }

  // The browser's own class accepts only the browser's own voices.
  class FakeUtterance extends EventTarget {
    constructor(text = '') {
      super();
      Object.assign(this, { text, lang: '', voice: null, rate: 1, pitch: 1, volume: 1 });
    }
  }

  Object.defineProperty(window, 'speechSynthesis', { value: new FakeSynthesis(), configurable: true });
  window.SpeechSynthesisUtterance = FakeUtterance;
}

/** Replaces speech recognition with one that hears what a test says. It goes by its prefixed name, as in Safari. */
export async function scriptMicrophone(page: Page) {
  await page.addInitScript(installRecogniser);
  const state = () => page.evaluate(() => ({ ...microphone, open: Boolean(microphone.open) }));
  const whenOpen = async (events) => {
    await page.waitForFunction(() => microphone.open);
    await page.evaluate((events) => microphone.open.play(events), events);
  };
  return {
    /** `overlaps` counts each time that it was open while the page spoke. */
    state,
    isOpen: async () => (await state()).open,
    murmur: (transcript: string) => whenOpen([{ type: 'result', transcript, isFinal: false }]),
    say: (transcript: string) => whenOpen([{ type: 'result', transcript, isFinal: true }, { type: 'end' }]),
    fail: (error: string) => whenOpen([{ type: 'error', error }, { type: 'end' }]),
  };
}

function installRecogniser(): void {
  const microphone = { open: undefined, lang: '', overlaps: 0 };
  let speaking = false;
  addEventListener('agent:speechstart', () => {
    speaking = true;
    if (microphone.open) microphone.overlaps++;
  });
  addEventListener('agent:speechend', () => {
    speaking = false;
  });

  class FakeRecognition {
    start() {
      if (microphone.open) throw new DOMException('Already started', 'InvalidStateError');
      if (speaking) microphone.overlaps++;
      Object.assign(microphone, { open: this, lang: this.lang });
    }
    abort() {
      if (microphone.open !== this) return;
      microphone.open = undefined;
      setTimeout(() => this.play([{ type: 'error', error: 'aborted' }, { type: 'end' }]));
    }
    play(events) {
      for (const { type, error, transcript, isFinal } of events) {
        if (type === 'end' && microphone.open === this) microphone.open = undefined;
        this[`on${type}`]?.({ error, results: [Object.assign([{ transcript }], { isFinal })] });
      }
    }
  }

  Object.assign(window, { microphone, SpeechRecognition: undefined, webkitSpeechRecognition: FakeRecognition });
}
