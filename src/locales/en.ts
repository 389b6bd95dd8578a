/**
 * The phrases that several layouts, or the conversation around them, use. A layout's own are in its `phrases.json`.
 * `{name}` is filled in; an object holds the plural forms of `{count}`.
 */
export const cards = {
  nothingToShow: 'Nothing to show',
  showMore: 'Show {count} more',
  noResults: 'No results found',
  results: { one: '{count} result', other: '{count} results' },
  noResultsFor: 'No results for “{query}”',
  yes: 'Yes',
  no: 'No',

  working: 'Working on it…',
  cardTooLarge: 'This is too large to show',
  cardShortened: 'Shortened, because it is too long to show whole',
  failed: 'This could not be loaded',
  damaged: 'Part of this conversation is damaged, so the rest cannot be shown',
  interrupted: 'This was interrupted',
  replay: 'Read aloud',
  you: 'You',
  assistant: 'Assistant',
  approve: 'Shall I go ahead?',
  turnFailed: 'The assistant could not answer',
  turnStopped: 'You stopped this reply',
  approvalUnfinished: 'The reply broke off, so this may not have run.',
  approvalLapsed: 'Not approved: the request lapsed when you moved on',
  approvalAmbiguous: 'More than one request is waiting. Please answer each on its card.',
  turnWaiting: 'Not delivered yet. We will keep trying.',
  turnEmpty: 'The assistant had nothing to add',
  turnUnsent: { one: 'Stopped. Your message was not sent.', other: 'Stopped. {count} of your messages were not sent.' },
  retry: 'Try again',

  confirm: 'Confirm',
  cancel: 'Cancel',
  cancelled: 'Cancelled',
  answered: 'Answered',
  optionNotOffered: 'That is not one of the options',
  notDate: 'Enter a date that exists, with a four-digit year',
  entryIncomplete: 'An entry is incomplete or cannot be read',
  fileNotTaken: 'Files cannot be sent here. Send again to go on without the file.',
};

/** The widget's own words. */
export const widget = {
  conversation: 'Conversation',
  empty: 'Results will appear here',
  connecting: 'Connecting…',
  open: 'Connected',
  retrying: 'Reconnecting…',
  unreadable: 'This conversation could not be loaded',
  ended: 'This conversation has ended',
  play: 'Play',
  stop: 'Stop',
  mute: 'Mute',
  notSent: 'That did not go through. Try again.',
  show: 'Open the conversation',
  close: 'Close',
  unread: 'Unread',
  message: 'Message',
  send: 'Send',
  greeting: 'How can I help?',
  tooLong: 'That is too long for this conversation.',
  stopReply: 'Stop the reply',
  talk: 'Talk',
  listening: 'Listening…',
  noMicrophone: 'The microphone is not available',
  replying: 'The assistant is replying',
};

/** What a visitor may type or say to an approval, separated by "|". A `polite` word decides nothing alone. */
export const decisions = {
  yes: "yes|yeah|yep|yup|y|ok|okay|sure|of course|certainly|absolutely|go ahead|go for it|do it|do that|please do|proceed|approve|approve it|approved|I approve|confirm|confirmed|I confirm|I agree|sounds good|that's fine|that's right|all right|alright",
  no: "no|nope|nah|n|no way|don't|do not|don't do it|do not do it|don't do that|cancel|cancel it|cancel that|deny|decline|reject|not now|never mind",
  polite: 'please|thanks|thank you',
};
