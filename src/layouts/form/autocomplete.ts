import { normalizeKey } from '../../fields/normalize.ts';

/** HTML's autofill tokens, each with the other names that tools give such a field. */
const NAMES = {
  name: ['fullname', 'yourname', 'customername'],
  'given-name': ['firstname', 'forename'],
  'family-name': ['lastname', 'surname'],
  organization: ['organisation', 'company', 'companyname'],
  'organization-title': ['jobtitle'],
  'address-line1': ['address', 'address1', 'street', 'streetaddress'],
  'address-line2': ['address2'],
  'address-level2': ['city', 'town'],
  'address-level1': ['state', 'province'],
  'postal-code': ['zip', 'zipcode', 'postcode'],
  'country-name': ['country'],
  email: ['emailaddress'],
  tel: ['phone', 'phonenumber', 'mobile'],
  bday: ['birthday', 'birthdate', 'dateofbirth', 'dob'],
  url: ['website'],
};

const TOKENS = new Map(
  Object.entries(NAMES).flatMap(([token, names]) =>
    [normalizeKey(token), ...names].map((name) => [name, token] as const),
  ),
);

export function autocompleteFor({ type, name, label }: Record<'type' | 'name' | 'label', string>): string | undefined {
  if (type === 'email' || type === 'tel') return type;
  const token = TOKENS.get(normalizeKey(name)) ?? TOKENS.get(normalizeKey(label));
  if (type === 'textarea') return token === 'address-line1' ? 'street-address' : undefined;
  if (type === 'date') return token === 'bday' ? token : undefined;
  return type === 'text' || type === 'select' ? token : undefined;
}
