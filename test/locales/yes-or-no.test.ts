import { expect, test } from 'vitest';
import { readYesOrNo } from '../../src/locales/yes-or-no.ts';

test.each([
  ['en', true, ['yes', 'Yes please', 'YES!!', 'ok, go ahead', 'Sure, thanks.', 'please do', 'yes yes', 'Ｙｅｓ']],
  ['en', false, ['no', 'No thanks', 'no, don’t', 'Please do not do it.', 'nope']],
  [
    'en',
    undefined,
    [
      'yes?',
      'yes but only half',
      'yes no',
      'no problem',
      'please',
      'thanks',
      'not sure',
      'yesterday',
      'ok 👎',
      '...',
      'do it tomorrow',
    ],
  ],
  ['de-AT', true, ['Ja, bitte', 'yes']],
  ['de', false, ['Nein danke', 'bitte nicht']],
  ['es', true, ['Sí, por favor', 'si']],
  ['fr', true, ["oui s'il vous plait"]],
  ['fr', undefined, ['merci', 'oui mais']],
  ['pt-BR', false, ['nao, obrigada']],
  ['ja', true, ['はい、お願いします。']],
  ['ar', true, ['نعم، من فضلك']],
])('in %s, these mean %s', (locale, meaning, lines) => {
  for (const line of lines) expect(readYesOrNo(line, locale), line).toBe(meaning);
});
