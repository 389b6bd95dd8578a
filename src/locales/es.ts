import type { Language } from './language.ts';

export const cards: Language['cards'] = {
  nothingToShow: 'Nada que mostrar',
  showMore: 'Mostrar {count} más',
  noResults: 'No se encontraron resultados',
  results: { one: '{count} resultado', other: '{count} resultados' },
  noResultsFor: 'Sin resultados para «{query}»',
  yes: 'Sí',
  no: 'No',

  working: 'Un momento…',
  failed: 'No se pudo cargar',
  interrupted: 'Se interrumpió',
  replay: 'Leer en voz alta',
  you: 'Tú',
  assistant: 'Asistente',
  approve: '¿Quieres que continúe?',
  turnFailed: 'El asistente no ha podido responder',
  turnStopped: 'Has detenido esta respuesta',
  approvalLapsed: 'No aprobado: la solicitud caducó al continuar',
  approvalAmbiguous: 'Hay más de una solicitud pendiente. Responde a cada una en su tarjeta.',
  turnWaiting: 'Aún no se ha entregado. Seguiremos intentándolo.',
  turnEmpty: 'El asistente no tenía nada que añadir',
  turnUnsent: { one: 'Detenido. Tu mensaje no se envió.', other: 'Detenido. {count} de tus mensajes no se enviaron.' },
  retry: 'Reintentar',

  confirm: 'Confirmar',
  cancel: 'Cancelar',
  cancelled: 'Cancelado',
  answered: 'Respondido',
  optionNotOffered: 'Esa no es una de las opciones',
};

export const widget: Language['widget'] = {
  conversation: 'Conversación',
  empty: 'Los resultados aparecerán aquí',
  connecting: 'Conectando…',
  open: 'Conectado',
  retrying: 'Reconectando…',
  ended: 'Esta conversación ha terminado',
  play: 'Reproducir',
  stop: 'Detener',
  mute: 'Silenciar',
  notSent: 'No se pudo enviar. Inténtalo de nuevo.',
  show: 'Abrir la conversación',
  close: 'Cerrar',
  unread: 'Sin leer',
  message: 'Mensaje',
  send: 'Enviar',
  greeting: '¿En qué puedo ayudar?',
  tooLong: 'Es demasiado largo para esta conversación.',
  stopReply: 'Detener la respuesta',
  talk: 'Hablar',
  listening: 'Escuchando…',
  noMicrophone: 'El micrófono no está disponible',
  replying: 'El asistente está respondiendo',
};

export const decisions: Language['decisions'] = {
  yes: 'sí|vale|claro|claro que sí|de acuerdo|adelante|hazlo|confirmo|por supuesto',
  no: 'no|no lo hagas|ahora no|mejor no|cancela|cancelar',
  polite: 'por favor|gracias|muchas gracias',
};
