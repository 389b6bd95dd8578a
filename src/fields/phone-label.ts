/** Named as in a vCard. */
export type PhoneType = keyof typeof TYPE_WORDS;

const TYPE_WORDS = {
  work: 'work office business w o trabajo oficina travail bureau arbeit büro geschäftlich trabalho 会社 勤務先 عمل العمل',
  home: 'home private personal h casa domicile privat residencial 自宅 منزل المنزل',
  cell: 'mobile cell cellular mob m c iphone móvil celular portable handy mobil telemóvel cellulare 携帯 携帯電話 جوال الجوال',
  fax: 'fax f facsimile telefax télécopie ファックス ファクス فاكس الفاكس',
  pager: 'pager',
  voice: 'voice tel telephone phone ph t p main landline teléfono téléphone tél telefon telefone 電話 هاتف الهاتف',
};
const TYPES = Object.keys(TYPE_WORDS) as PhoneType[];
const TYPE_OF_WORD = new Map(TYPES.flatMap((type) => TYPE_WORDS[type].split(' ').map((word) => [word, type] as const)));

/** "Line 2: ", or all that comes before the number. */
const LEADING = /^\p{L}[\p{L}\p{M} ./-]* \d[:：]|^[([]?\p{L}[^\p{Nd}+＋]*?(?=[(（]?[+＋\p{Nd}])/u;
const BRACKETED = /[([（](?!(?:ext|x)[.: ]*\d)\p{L}[^()]*[)\]）]$/iu;
const LONGEST_LABEL = 200;
const LAST_WORDS = /\s[\p{L}\p{M} ]+$/u;

/** What a label such as "Work fax" or "mobilePhone" says that a number is. */
export function typesOf(label: string): PhoneType[] {
  const words = label
    .slice(0, LONGEST_LABEL)
    .normalize('NFKC')
    .replace(/(?<=\p{Ll}{2})(?=\p{Lu})/gu, ' ')
    .toLowerCase();
  const found = new Set(words.split(/[^\p{L}\p{M}]+/u).map((word) => TYPE_OF_WORD.get(word)));
  // "Tel/Fax" takes both, but "faxPhone" is a fax.
  if (found.size > 1 && !(found.has('fax') && /[/&+]/.test(label))) found.delete('voice');
  return TYPES.filter((type) => found.has(type));
}

/** Parts "Mobile: 555 0142", "555 0142 (mobile)" or "555 0142 mobile". The letters of "1 800 LAMPS" are no label. */
export function splitLabel(text: string): { number: string; label: string } {
  const before = LEADING.exec(text)?.[0] ?? '';
  const rest = text.slice(before.length);
  const lastWords = LAST_WORDS.exec(rest)?.[0] ?? '';
  const after = BRACKETED.exec(rest)?.[0] ?? (typesOf(lastWords).length > 0 ? lastWords : '');
  const number = rest
    .slice(0, rest.length - after.length)
    .replace(/[\s,\p{Pd}]+$/u, '')
    .trim();
  if (!/\p{Nd}/u.test(number)) return { number: text, label: '' };
  const label = `${before} ${after}`
    .replace(/[\s()[\]（）:：]+/g, ' ')
    .replace(/[\s\p{Pd}]+$/u, '')
    .trim();
  return { number, label };
}
