import { expect, test } from 'vitest';
import { draw, toolResponse } from '../../support/cards.ts';

const contact = (uiData) => draw(toolResponse('contactCard', uiData), { baseUrl: 'https://shop.example' });
const links = (uiData) => [...contact(uiData).html.matchAll(/href="(.*?)"/g)].map((match) => match[1]);

test('draws who it is, from text or objects', () => {
  const { html } = contact({ name: { first: 'Ada', last: 'Moss' }, title: 'Buyer', company: { name: 'Lumen', id: 7 } });
  for (const shown of ['>Ada Moss<', '>Buyer<', '>Lumen<']) expect(html).toContain(shown);
  expect(contact({ avatar: '/ada.png' }).html).toContain('src="https://shop.example/ada.png"');
});

test.each([
  ['Dr. ada van Moss, PhD', 'AM'],
  ['Émile', 'É'],
  ['ليلى حداد', ''],
])('the initials of %s are %j', (name, initials) => {
  expect(/class="cc-avatar"[^>]*>([^<]*)/.exec(contact({ name }).html)[1].trim()).toBe(initials);
});

test('links each email and phone', () => {
  const sent = { email: ['a@lumen.example', { value: 'b@lumen.example' }], phone: '555 0142' };
  expect(links(sent)).toEqual(['mailto:a@lumen.example', 'mailto:b@lumen.example', 'tel:5550142']);
});

test.each([[[{ platform: 'Site', url: 'lumen.example/ada' }]], ['lumen.example/ada'], [{ site: 'lumen.example/ada' }]])(
  'a bare domain in %j is https, and opens in a new tab',
  (socialLinks) => {
    const link = 'href="https://lumen.example/ada" target="_blank" rel="noopener noreferrer"';
    expect(contact({ socialLinks }).html).toContain(link);
  },
);

test('leaves out what is unusable, by its path, down to the empty state', () => {
  const { html, warnings } = contact({ email: 'none', socialLinks: [{ url: '@ada' }, { url: 'javascript:alert(1)' }] });
  const paths = warnings.map(({ path }) => path.replace('client_side_data.uiData.', ''));
  expect(paths).toEqual(['email', 'socialLinks[0].url', 'socialLinks[1].url']);
  expect(html).toContain('No contact details');
});
