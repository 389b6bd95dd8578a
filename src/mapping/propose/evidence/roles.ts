import { isAbsoluteLink } from '../sample/kinds.ts';
import type { Field } from '../sample/profile.ts';
import { ending, mentioning, named } from '../sample/words.ts';
import { averageLength, type Role } from './pick.ts';

/** Things that a record points to, whose name or picture is not the record's own. */
const OTHER_THING =
  'brand|category|categories|vendor|seller|manufacturer|author|owner|user|creator|assignee|customer|tag|tax|taxes|' +
  'discount|option|currency|country|state|region|city|file|type|highlight|seo|meta|source|provider|publisher|' +
  'review|shipping|billing|payment|collection|department|store|shop|unit|class|group|parent|related|modifier';
const API_ADDRESS = /\/\/api[.-]|\/(?:api|rest|wp-json|v\d[\d.]*)\/|\.json(?:\?|$)|\{/;

export const TITLE: Role = {
  names: [
    named('(?:(?:product|item|display|full|place|page|track) ?)?(?:title|name)', 'subject|headline'),
    ending('(?:product|item|poi|venue|place) (?:title|name)'),
    named('label|heading|summary|caption|headline main|name (?:common|full)|nom|nombre|nome|titel|titre|titulo'),
    ending('title|name|display ?name'),
  ],
  kinds: ['text'],
  not: mentioning(OTHER_THING, 'first|last|middle|given|family|image|photo|media|host|domain|index|status'),
  fits: (field) => averageLength(field) < 300,
};

export const DESCRIPTION: Role = {
  names: [
    named('short ?description|description short|snippet|excerpt|abstract|teaser|tagline|subtitle'),
    named('(?:product |item |long )?description(?: html| plain)?|desc|summary|overview|extract'),
    named('content|text|body(?: html)?|details|about|bio|highlights|caption|lead paragraph|selftext'),
    ending('description|snippet|summary|excerpt'),
  ],
  kinds: ['text'],
  not: mentioning(OTHER_THING, 'image|photo|media|status|price'),
};

export const IMAGE: Role = {
  names: [
    /(?:^| )(?:main|primary|featured|hero) (?:image|photo|picture)/,
    mentioning('image|img|photo|picture|avatar|cover|poster|artwork'),
    mentioning('thumbnail|thumb|media|asset'),
    /./,
  ],
  kinds: ['image'],
  not: mentioning('icon|favicon|flag|swatch|badge|rating|brand|category|author|owner|user|seller|provider|banner'),
  fits: (field) => !field.values.some((value) => String(value).includes('{')),
};

export const LINK: Role = {
  names: [
    ending('(?:html|web|product|public|canonical|page|share|view|store|item|detail) (?:url|uri|link)|permalink'),
    named('url|link|href|uri|website(?: url| uri)?|homepage|links? (?:web|html|alternate)'),
    ending('url|link|href|uri|website'),
  ],
  kinds: ['link'],
  not: mentioning(
    OTHER_THING.replace('store|', ''),
    'self|api|next|prev|callback|cart|checkout|admin|edit|display|cached',
  ),
  fits: isForVisitors,
};

export const STATUS: Role = {
  names: [
    named('(?:(?:order|current|delivery|shipment|tracking|display) )?(?:status|state)'),
    named('(?:(?:current|latest|tracking|delivery) )?(?:status|state) (?:status|name|label|description|display)'),
    named('(?:\\w+ ){1,2}status'),
  ],
  kinds: ['text'],
  fits: (field) => averageLength(field) < 60 && !field.values.some((value) => /^(?:ok|success)$/i.test(String(value))),
};

export const RATING: Role = {
  names: [ending('(?:average |avg |star |overall )?rating(?: (?:average|rate|value|avg))?|stars|review average')],
  kinds: ['number'],
  not: mentioning('review(?! average)|seller'),
  fits: ({ values }) => values.every((value) => Number(value) >= 0 && Number(value) <= 5),
};

export const PHONE: Role = {
  names: [
    named('(?:(?:display|formatted|international|primary) )?(?:phone|telephone|tel)(?: ?number)?'),
    ending('(?:phone|telephone|mobile|cell|mobilephone|tel)s?(?: ?numbers?)?(?: (?:number|work|mobile|home|office))?'),
  ],
  kinds: ['text', 'code', 'number'],
  not: mentioning('fax'),
  fits: ({ values }) => values.every((value) => String(value).length < 40 && /(?:\d\D{0,3}){5}/.test(String(value))),
};

/** The names of a quoted security, whose price is not that of something on sale. */
export const MARKET = mentioning('symbol|ticker|market cap|volume 24h|exchange|previous close|bid');

/** An address of the API itself needs a key, and shows JSON. */
export function isForVisitors({ values }: Field): boolean {
  return !values.every((value) => API_ADDRESS.test(String(value)) || (!isAbsoluteLink(value) && value === '/'));
}
