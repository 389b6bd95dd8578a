import type { Language } from './language.ts';

export const cards: Language['cards'] = {
  nothingToShow: 'Nada para mostrar',
  showMore: 'Mostrar mais {count}',
  noResults: 'Nenhum resultado encontrado',
  results: { one: '{count} resultado', other: '{count} resultados' },
  noResultsFor: 'Nenhum resultado para “{query}”',
  yes: 'Sim',
  no: 'Não',

  working: 'Um momento…',
  failed: 'Não foi possível carregar',
  interrupted: 'Foi interrompido',
  replay: 'Ler em voz alta',
  you: 'Você',
  assistant: 'Assistente',
  approve: 'Posso continuar?',
  turnFailed: 'O assistente não conseguiu responder',
  turnStopped: 'Você interrompeu esta resposta',
  approvalLapsed: 'Não aprovado: o pedido expirou quando você continuou',
  approvalAmbiguous: 'Há mais de um pedido à espera. Responda a cada um no seu cartão.',
  turnWaiting: 'Ainda não foi entregue. Continuaremos tentando.',
  turnEmpty: 'O assistente não tinha nada a acrescentar',
  turnUnsent: {
    one: 'Interrompido. Sua mensagem não foi enviada.',
    other: 'Interrompido. {count} das suas mensagens não foram enviadas.',
  },
  retry: 'Tentar novamente',

  confirm: 'Confirmar',
  cancel: 'Cancelar',
  cancelled: 'Cancelado',
  answered: 'Respondido',
  optionNotOffered: 'Essa não é uma das opções',
};

export const widget: Language['widget'] = {
  conversation: 'Conversa',
  empty: 'Os resultados aparecerão aqui',
  connecting: 'Conectando…',
  open: 'Conectado',
  retrying: 'Reconectando…',
  ended: 'Esta conversa terminou',
  play: 'Ouvir',
  stop: 'Parar',
  mute: 'Silenciar',
  notSent: 'Não foi possível enviar. Tente novamente.',
  show: 'Abrir a conversa',
  close: 'Fechar',
  unread: 'Não lidas',
  message: 'Mensagem',
  send: 'Enviar',
  greeting: 'Como posso ajudar?',
  tooLong: 'É longo demais para esta conversa.',
  stopReply: 'Parar a resposta',
  talk: 'Falar',
  listening: 'Ouvindo…',
  noMicrophone: 'O microfone não está disponível',
  replying: 'O assistente está respondendo',
};

export const decisions: Language['decisions'] = {
  yes: 'sim|claro|com certeza|pode|pode ser|pode fazer|de acordo|confirmo',
  no: 'não|agora não|melhor não|cancela|cancelar',
  polite: 'por favor|obrigado|obrigada',
};
