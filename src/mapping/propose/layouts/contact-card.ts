import type { CardTemplate, MappingDraft, Proposer, TemplateJson } from '../draft.ts';
import { findAddress, writeAddress } from '../evidence/address.ts';
import { count, has, pick, type Role } from '../evidence/pick.ts';
import { IMAGE, isForVisitors, PHONE } from '../evidence/roles.ts';
import type { Field } from '../sample/profile.ts';
import { ending, mentioning, named } from '../sample/words.ts';

const PERSON = mentioning('user|contact|customer|person|people|member|profile|employee|lead|author|agent|account');
const SOMEONE_ELSE = mentioning(
  'owner|manager|creator|created by|assignee|author|reporter|requester|emergency|sender|actor|committer|uploader',
);
const NO_PERSON = named('subject|total|amount|total price|price|due date|priority');

const text = (...names: RegExp[]): Role => ({ names, kinds: ['text'] });
const OWNER = '(?:(?:profile|names?|person|contact|user|personal) )?';
const FULL_NAME = text(
  named(`${OWNER}(?:full ?name|real name|formatted name|name (?:full|formatted)|fn)`),
  named(`${OWNER}(?:name|display ?name)`),
);
const FIRST_NAME = text(ending('(?:first|given) ?name|name (?:first|given)|fname|forename'));
const LAST_NAME = text(ending('(?:last|family) ?name|name (?:last|family)|lname|surname'));
const HANDLE = text(named(`${OWNER}(?:user ?name|login|nickname|handle|screen name)`));
const JOB = text(
  ending('job ?title|position|occupation|designation'),
  named('(?:profile |organizations |employment )?title|headline'),
);
const COMPANY = text(ending('(?:company|organi[sz]ation|employer|org|employment)s?(?: ?name)?'), named('account name'));
const EMAIL: Role = {
  names: [named('(?:primary )?e?mail(?: address)?'), /mail/, /./],
  kinds: ['email'],
};
const AVATAR: Role = {
  ...IMAGE,
  not: mentioning('attachment|icon|banner|cover|background|company|organization|team|owner'),
};
const SITE: Role = {
  names: [ending('website|blog|homepage|html url|profile url|web url|(?:linkedin|twitter|github|facebook)(?: url)?')],
  kinds: ['link'],
  fits: isForVisitors,
};

export const proposeContactCard: Proposer = ({ subject }) => {
  if (!subject) return [];
  const fields = subject.fields.filter(({ depth, name }) => depth <= 2 && !SOMEONE_ELSE.test(name));
  const near = fields.filter(({ depth }) => depth <= 1);
  const [first, full] = [pick(near, FIRST_NAME), pick(near, FULL_NAME)];
  const [email, phone, handle] = [pick(fields, EMAIL), pick(near, PHONE), pick(near, HANDLE)];
  const isNamed = PERSON.test(subject.keys.join(' '));
  const signs = count(first, email, email, phone, isNamed, handle, has(near, /avatar/), pick(near, COMPANY));
  if (!(first ?? full ?? handle ?? (isNamed && email)) || signs < 2 || has(fields, NO_PERSON)) return [];
  return [{ toolType: 'contactCard', score: 0.62 + signs * 0.025, write: (draft) => writeContact(fields, draft) }];
};

function writeContact(fields: Field[], draft: MappingDraft): CardTemplate {
  const site = pick(fields, SITE);
  const job = pick(fields, { ...JOB, fits: ({ values }) => !/^(?:mr|mrs|ms|miss|dr)\.?$/i.test(`${values[0]}`) });
  return {
    uiData: {
      name: writeName(fields, draft),
      title: draft.value(job),
      company: draft.value(pick(fields, COMPANY)),
      email: draft.whole(pick(fields, EMAIL)),
      phone: draft.whole(pick(fields, PHONE)),
      address: writeAddress(findAddress(fields), draft),
      avatar: draft.value(pick(fields, AVATAR)),
      socialLinks: site && [{ $if: site.path, url: draft.value(site) }],
    },
  };
}

function writeName(fields: Field[], draft: MappingDraft): TemplateJson {
  const [full, first, last] = [FULL_NAME, FIRST_NAME, LAST_NAME].map((role) => pick(fields, role));
  // A name that lacks the last name is a handle, or that of a company.
  const isWhole = full && (!first || !last || `${full.values[0]}`.includes(`${last.values[0]}`));
  if (isWhole || !(first ?? last)) return draft.value(full, pick(fields, HANDLE));
  return { first: draft.value(first), last: draft.value(last) };
}
