import { element, icon } from '../../dom.ts';
import type { Labels } from '../../labels.ts';
import type { Composer } from './composer.ts';

/** The part of the Web Speech API that is used here, and that TypeScript does not declare. */
interface Recognition {
  lang: string;
  interimResults: boolean;
  onresult: ((event: { results: SpeechRecognitionResultList }) => void) | null;
  onerror: ((event: { error: string }) => void) | null;
  onend: (() => void) | null;
  start(): void;
  abort(): void;
}

type Engines = Partial<Record<'SpeechRecognition' | 'webkitSpeechRecognition', new () => Recognition>>;

interface RecognitionHooks {
  /** `text` is empty if the visitor said nothing. */
  onTranscript(text: string): void;
  onDenied(): void;
}

/** The browser's speech recognition, one utterance at a time, and its button. */
export class Microphone {
  lang = 'en';
  readonly button = element(
    'button',
    { class: 'cc-tool cc-talk', part: 'talk', 'aria-pressed': 'false' },
    icon('M12 3a3 3 0 0 0-3 3v5a3 3 0 0 0 6 0V6a3 3 0 0 0-3-3zM5.5 11a6.5 6.5 0 0 0 13 0M12 17.5V21'),
  );
  readonly #engine = (window as Engines).SpeechRecognition ?? (window as Engines).webkitSpeechRecognition;
  readonly #composer: Composer;
  #current: Recognition | undefined;

  constructor(labels: Labels, composer: Composer) {
    this.#composer = composer;
    if (this.#engine) composer.addButton(labels.bind(this.button, { 'aria-label': 'talk', title: 'talk' }));
  }

  open({ onTranscript, onDenied }: RecognitionHooks): void {
    if (this.#current || !this.#engine) return;
    const recognition = Object.assign(new this.#engine(), { lang: this.lang, interimResults: true });
    let text = '';
    const finish = (): void => {
      this.close();
      onTranscript(text);
    };
    const onFailure = (): void => {
      this.close();
      this.#composer.showError('noMicrophone');
      onDenied();
    };
    recognition.onresult = ({ results }): void => {
      const segments = Array.from(results);
      text = segments
        .map((segment) => segment[0]?.transcript)
        .join('')
        .trim();
      this.#composer.prompt('listening', text);
      if (text && segments.at(-1)?.isFinal) finish();
    };
    recognition.onerror = ({ error }): unknown => error === 'no-speech' || error === 'aborted' || onFailure();
    // Some engines end without ever calling a result final.
    recognition.onend = finish;
    this.#current = recognition;
    this.button.classList.add('cc-on');
    this.#composer.showError();
    this.#composer.prompt('listening');
    try {
      recognition.start();
    } catch {
      onFailure();
    }
  }

  close(): void {
    const recognition = this.#current;
    if (!recognition) return;
    this.#current = undefined;
    Object.assign(recognition, { onresult: null, onerror: null, onend: null }).abort();
    this.button.classList.remove('cc-on');
    this.#composer.prompt('placeholder');
  }
}
