import ICAL from 'ical.js';
import { expect, test } from 'vitest';
import { draw, siteControls, toolResponse, widgetControls } from '../../support/cards.ts';

const contact = (uiData, controls) => draw(toolResponse('contactCard', uiData), { controls }).html;
const saved = (uiData) => decodeURIComponent(contact(uiData, siteControls).match(/data:text\/vcard[^,]*,([^"]*)/)[1]);

test('separators and line ends are escaped', () => {
  const lines = saved({ name: 'Oak, Jo; \\', title: 'a\r\nTEL:1', address: '1 Elm\nLeeds' }).split('\r\n');
  expect(lines).toEqual([
    'BEGIN:VCARD',
    'VERSION:3.0',
    String.raw`FN:Oak\, Jo\; \\`,
    String.raw`N:;Oak\, Jo\; \\;;;`,
    String.raw`TITLE:a\nTEL:1`,
    String.raw`ADR:;;1 Elm\nLeeds;;;;`,
    'END:VCARD',
    '',
  ]);
});

test('the company is escaped too', () => {
  expect(saved({ name: 'Jo', company: 'Oak, Ash; Elm\nTEL:1' }).split('\r\n')).toContain(
    String.raw`ORG:Oak\, Ash\; Elm\nTEL:1`,
  );
});

test('long lines fold at 75 octets, between characters', () => {
  const name = 'aل灯😀'.repeat(40);
  const text = saved({ name });
  expect(Math.max(...text.split('\r\n').map((line) => Buffer.byteLength(line)))).toBeLessThanOrEqual(75);
  expect(text.replaceAll('\r\n ', '')).toContain(`FN:${name}\r\n`);
});

test('there is nothing to save without controls, or without a contact', () => {
  expect(contact({ name: 'Jo' }, widgetControls)).toContain('data-vcard');
  expect(contact({ name: 'Jo' }, undefined)).not.toContain('vcard');
  expect(contact({}, widgetControls)).not.toContain('vcard');
});

const readBack = (uiData) => new ICAL.Component(ICAL.parse(saved(uiData)));
const numbersOf = (uiData) =>
  readBack(uiData)
    .getAllProperties('tel')
    .map((tel) => `${tel.getParameter('type') ?? ''} ${tel.getFirstValue()}`.trim());

test.each([
  [
    { title: 'Dr.', first: 'Ada', middle: 'B', last: 'Moss', suffix: 'Jr.' },
    'Dr. Ada B Moss Jr.',
    'Moss|Ada|B|Dr.|Jr.',
  ],
  [{ last_login: 'today', given_name: 'Ada', surname: 'de Moss' }, 'Ada de Moss', 'de Moss|Ada|||'],
  [{ displayName: 'Moss, A.', givenName: 'Ada', familyName: 'Moss' }, 'Moss, A.', 'Moss|Ada|||'],
  [{ fullName: 'Ada Moss', first: 'Ada' }, 'Ada Moss', '|Ada Moss|||'],
  [{ given: '花子', family: '山田' }, '山田 花子', '山田|花子|||'],
])('the name %j is saved in its parts', (name, whole, parts) => {
  const card = readBack({ name });
  expect([card.getFirstPropertyValue('fn'), card.getFirstPropertyValue('n').join('|')]).toEqual([whole, parts]);
});

test.each([
  [
    { street: 'Am Hang', houseNumber: 7, line2: 'Haus B', city: 'Bonn', state: 'NRW', zip: '53111', country: 'DE' },
    '|Haus B|Am Hang 7|Bonn|NRW|53111|DE',
  ],
  [{ poBox: 'PO Box 4', city: 'Leeds' }, 'PO Box 4|||Leeds|||'],
  [{ formatted: '1 Elm, Leeds', street: '1 Elm', city: 'Leeds' }, '||1 Elm|Leeds|||'],
  [{ formatted: '1 Elm, Leeds', city: 'Leeds' }, '||1 Elm, Leeds||||'],
])('the address %j is saved in its parts', (address, parts) => {
  expect(readBack({ address }).getFirstPropertyValue('adr').join('|')).toBe(parts);
});

test('an address with no country follows that of the phone', () => {
  const sent = { phone: '+49 228 555014', address: { street: 'Am Hang', number: 7, city: 'Bonn', zip: '53111' } };
  expect(contact(sent)).toMatch(/>Am Hang 7<.*>53111 Bonn</s);
  expect(readBack(sent).getFirstPropertyValue('adr')[2]).toBe('Am Hang 7');
});

test.each([
  ['Mobile: +1 503 555 0142', ['CELL +1 503 555 0142']],
  ['Fax (503) 555-0142', ['FAX (503) 555-0142']],
  ['555 0142 (work fax)', ['WORK,FAX 555 0142']],
  ['555 0142 - home', ['HOME 555 0142']],
  ['Tel./Fax: 555 0142', ['FAX,VOICE 555 0142']],
  ['携帯：090-5550-0142', ['CELL 090-5550-0142']],
  ['1 800 LAMPS', ['1 800 LAMPS']],
  [[{ type: 'workFax', number: '555 0142' }], ['WORK,FAX 555 0142']],
  [{ label: 'Office', value: '555 0142', extension: 12 }, ['WORK 555 0142 x12']],
  [{ mobilePhone: '555 0142', home: null, fax: '555 0143' }, ['CELL 555 0142', 'FAX 555 0143']],
])('the phone %j is saved with its type, and no label', (phone, numbers) => {
  expect(numbersOf({ phone })).toEqual(numbers);
});

test('a label that names no type is saved as a note', () => {
  const sent = { phone: 'Returns: 555 0142' };
  expect(numbersOf(sent)).toEqual(['555 0142']);
  expect(readBack(sent).getFirstPropertyValue('note')).toBe('Returns: 555 0142');
});

test('a fax says that it is one, and cannot be rung', () => {
  expect(numbersOf({ fax: '555 0142' })).toEqual(['FAX 555 0142']);
  expect(contact({ fax: '555 0142' })).toContain('>Fax<');
  expect(contact({ fax: '555 0142' })).not.toContain('tel:');
});
