import type { Language } from './language.ts';

export const cards: Language['cards'] = {
  nothingToShow: 'Rien à afficher',
  showMore: 'Afficher {count} de plus',
  noResults: 'Aucun résultat',
  results: { one: '{count} résultat', other: '{count} résultats' },
  noResultsFor: 'Aucun résultat pour « {query} »',
  yes: 'Oui',
  no: 'Non',

  working: 'Un instant…',
  failed: 'Chargement impossible',
  interrupted: 'Opération interrompue',
  replay: 'Lire à voix haute',
  you: 'Vous',
  assistant: 'Assistant',
  approve: 'Dois-je continuer ?',
  turnFailed: 'L’assistant n’a pas pu répondre',
  turnStopped: 'Vous avez arrêté cette réponse',
  approvalLapsed: 'Non approuvé : la demande a expiré quand vous avez poursuivi',
  approvalAmbiguous: 'Plusieurs demandes sont en attente. Répondez à chacune sur sa carte.',
  turnWaiting: 'Pas encore remis. Nous continuons d’essayer.',
  turnEmpty: 'L’assistant n’avait rien à ajouter',
  turnUnsent: {
    one: 'Arrêté. Votre message n’a pas été envoyé.',
    other: 'Arrêté. {count} de vos messages n’ont pas été envoyés.',
  },
  retry: 'Réessayer',

  confirm: 'Confirmer',
  cancel: 'Annuler',
  cancelled: 'Annulé',
  answered: 'Réponse envoyée',
  optionNotOffered: 'Ce choix n’est pas proposé',
};

export const widget: Language['widget'] = {
  conversation: 'Conversation',
  empty: 'Les résultats s’afficheront ici',
  connecting: 'Connexion…',
  open: 'Connecté',
  retrying: 'Reconnexion…',
  ended: 'Cette conversation est terminée',
  play: 'Écouter',
  stop: 'Arrêter',
  mute: 'Couper le son',
  notSent: 'L’envoi a échoué. Réessayez.',
  show: 'Ouvrir la conversation',
  close: 'Fermer',
  unread: 'Non lus',
  message: 'Message',
  send: 'Envoyer',
  greeting: 'Comment puis-je vous aider ?',
  tooLong: 'C’est trop long pour cette conversation.',
  stopReply: 'Arrêter la réponse',
  talk: 'Parler',
  listening: 'À l’écoute…',
  noMicrophone: 'Le microphone n’est pas disponible',
  replying: 'L’assistant répond',
};

export const decisions: Language['decisions'] = {
  yes: 'oui|ouais|d’accord|bien sûr|allez-y|vas-y|je confirme|volontiers',
  no: 'non|pas maintenant|surtout pas|annule|annuler|annulez',
  polite: 's’il vous plaît|s’il te plaît|svp|stp|merci|merci beaucoup',
};
