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
