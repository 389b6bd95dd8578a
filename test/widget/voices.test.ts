import { expect, test } from 'vitest';
import { chooseVoice } from '../../src/widget/speech/voices.ts';

const MAC = [
  ['Albert', 'en-US', 'speech.synthesis.voice.Albert'],
  ['Bad News', 'en-US', 'speech.synthesis.voice.BadNews'],
  ['Daniel', 'en-GB', 'voice.compact.en-GB.Daniel'],
  ['Eddy (English (United States))', 'en-US', 'eloquence.en-US.Eddy'],
  ['Eddy (French (France))', 'fr-FR', 'eloquence.fr-FR.Eddy'],
  ['Eddy (Japanese (Japan))', 'ja-JP', 'eloquence.ja-JP.Eddy'],
  ['Flo (French (France))', 'fr-FR', 'eloquence.fr-FR.Flo'],
  ['Grandma (Japanese (Japan))', 'ja-JP', 'eloquence.ja-JP.Grandma'],
  ['Kyoko', 'ja-JP', 'voice.compact.ja-JP.Kyoko'],
  // The system translates the names of its novelty voices.
  ['Orgue', 'en-US', 'speech.synthesis.voice.Organ'],
  ['Samantha', 'en-US', 'voice.compact.en-US.Samantha'],
  ['Thomas', 'fr-FR', 'voice.compact.fr-FR.Thomas'],
];
// Chrome gives a voice's name as its URI, and Safari calls every voice the default.
const chrome = (chosen) => MAC.map(([name, lang]) => ({ name, lang, voiceURI: name, default: name === chosen }));
const safari = MAC.map(([name, lang, id]) => ({ name, lang, voiceURI: `com.apple.${id}`, default: true }));

test.each([
  ['Chrome', chrome('Thomas')],
  ['Safari', safari],
])('an ordinary voice speaks in %s on a Mac', (_, voices) => {
  const names = ['en', 'en-US', 'en-GB', 'fr-CA', 'ja', 'de'].map((lang) => chooseVoice(voices, lang)?.name);
  expect(names).toEqual(['Samantha', 'Samantha', 'Daniel', 'Thomas', 'Kyoko', undefined]);
});

test('a voice that the visitor or the site chose speaks, whatever its kind', () => {
  expect(chooseVoice(chrome('Daniel'), 'en').name).toBe('Daniel');
  expect(chooseVoice(chrome('Eddy (French (France))'), 'fr-FR').name).toBe('Eddy (French (France))');
  expect(chooseVoice(safari, 'en-GB', 'Albert').name).toBe('Albert');
});
