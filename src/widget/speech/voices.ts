/** Apple's joke and robot voices, which sort before its ordinary ones. Safari gives ids, and Chrome only names. */
const NOVELTY =
  /\.eloquence\.|\.synthesis\.voice\.(?!Alex)|^(Albert|Bad News|Bahh|Bells|Boing|Bubbles|Cellos|Eddy|Flo|Fred|Good News|Grand[mp]a|Jester|Junior|Kathy|Organ|Ralph|Reed|Rocko|Sandy|Shelley|Superstar|Trinoids|Whisper|Wobble|Zarvox)\b/;

/** The best voice in the language of `lang`. `name` is the one that the site asked for. */
export function chooseVoice(
  voices: SpeechSynthesisVoice[],
  lang: string,
  name?: string,
): SpeechSynthesisVoice | undefined {
  const tag = (text: string): string => text.toLowerCase().replace('_', '-');
  // Safari calls every voice the default, which says nothing about the visitor's choice.
  const hasDefault = voices.some((voice) => !voice.default);
  const rank = (voice: SpeechSynthesisVoice): number => {
    const isDefault = hasDefault && voice.default;
    const merits = [
      voice.name === name,
      isDefault || !NOVELTY.test(voice.voiceURI),
      tag(voice.lang) === tag(lang),
      isDefault,
      // A Mac in another language translates the names of its English joke voices, so prefer its ordinary one.
      voice.name.startsWith('Samantha'),
    ];
    return merits.reduce((sum, merit) => sum * 2 + Number(merit), 0);
  };
  return voices
    .filter((voice) => tag(voice.lang).split('-')[0] === tag(lang).split('-')[0])
    .sort((a, b) => rank(b) - rank(a))[0];
}
