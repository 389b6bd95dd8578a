import type { Language } from './language.ts';

export const cards: Language['cards'] = {
  nothingToShow: 'Nichts anzuzeigen',
  showMore: '{count} weitere anzeigen',
  noResults: 'Keine Ergebnisse gefunden',
  results: { one: '{count} Ergebnis', other: '{count} Ergebnisse' },
  noResultsFor: 'Keine Ergebnisse für „{query}“',
  yes: 'Ja',
  no: 'Nein',

  working: 'Einen Moment …',
  failed: 'Das konnte nicht geladen werden',
  interrupted: 'Das wurde unterbrochen',
  replay: 'Vorlesen',
  you: 'Sie',
  assistant: 'Assistent',
  approve: 'Soll ich fortfahren?',
  turnFailed: 'Der Assistent konnte nicht antworten',
  turnStopped: 'Sie haben diese Antwort gestoppt',
  approvalLapsed: 'Nicht genehmigt: Die Anfrage ist verfallen, als Sie fortfuhren',
  approvalAmbiguous: 'Es warten mehrere Anfragen. Bitte antworten Sie jeweils auf der Karte.',
  turnWaiting: 'Noch nicht zugestellt. Wir versuchen es weiter.',
  turnEmpty: 'Der Assistent hatte nichts hinzuzufügen',
  turnUnsent: {
    one: 'Gestoppt. Ihre Nachricht wurde nicht gesendet.',
    other: 'Gestoppt. {count} Ihrer Nachrichten wurden nicht gesendet.',
  },
  retry: 'Erneut versuchen',

  confirm: 'Bestätigen',
  cancel: 'Abbrechen',
  cancelled: 'Abgebrochen',
  answered: 'Beantwortet',
  optionNotOffered: 'Diese Option steht nicht zur Auswahl',
};

export const widget: Language['widget'] = {
  conversation: 'Unterhaltung',
  empty: 'Ergebnisse erscheinen hier',
  connecting: 'Verbinden …',
  open: 'Verbunden',
  retrying: 'Neu verbinden …',
  ended: 'Diese Unterhaltung ist beendet',
  play: 'Abspielen',
  stop: 'Stopp',
  mute: 'Stummschalten',
  notSent: 'Das hat nicht geklappt. Bitte erneut versuchen.',
  show: 'Unterhaltung öffnen',
  close: 'Schließen',
  unread: 'Ungelesen',
  message: 'Nachricht',
  send: 'Senden',
  greeting: 'Wie kann ich helfen?',
  tooLong: 'Das ist zu lang für diese Unterhaltung.',
  stopReply: 'Antwort stoppen',
  talk: 'Sprechen',
  listening: 'Ich höre zu…',
  noMicrophone: 'Das Mikrofon ist nicht verfügbar',
  replying: 'Der Assistent antwortet',
};

export const decisions: Language['decisions'] = {
  yes: 'ja|jawohl|gern|gerne|klar|natürlich|einverstanden|in Ordnung|mach das|bestätigen',
  no: 'nein|nee|nicht|lieber nicht|jetzt nicht|abbrechen',
  polite: 'bitte|danke|vielen Dank|danke schön',
};
