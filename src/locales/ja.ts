import type { Language } from './language.ts';

export const cards: Language['cards'] = {
  nothingToShow: '表示する内容がありません',
  showMore: 'さらに{count}件を表示',
  noResults: '結果が見つかりません',
  results: '{count}件の結果',
  noResultsFor: '「{query}」の結果はありません',
  yes: 'はい',
  no: 'いいえ',

  working: '処理中…',
  failed: '読み込めませんでした',
  interrupted: '中断されました',
  replay: '読み上げる',
  you: 'あなた',
  assistant: 'アシスタント',
  approve: '実行してよろしいですか？',
  turnFailed: 'アシスタントは応答できませんでした',
  turnStopped: '応答を停止しました',
  approvalLapsed: '未承認：会話が進んだため、リクエストは失効しました',
  approvalAmbiguous: '複数のリクエストがあります。それぞれのカードで回答してください。',
  turnWaiting: 'まだ届いていません。再送を続けます。',
  turnEmpty: 'アシスタントからの追加の返答はありません',
  turnUnsent: { other: '停止しました。{count}件のメッセージは送信されていません。' },
  retry: '再試行',

  confirm: '確定',
  cancel: 'キャンセル',
  cancelled: 'キャンセルしました',
  answered: '回答済み',
  optionNotOffered: 'その選択肢はありません',
};

export const widget: Language['widget'] = {
  conversation: '会話',
  empty: '結果はここに表示されます',
  connecting: '接続中…',
  open: '接続済み',
  retrying: '再接続中…',
  ended: 'この会話は終了しました',
  play: '再生',
  stop: '停止',
  mute: 'ミュート',
  notSent: '送信できませんでした。もう一度お試しください。',
  show: '会話を開く',
  close: '閉じる',
  unread: '未読',
  message: 'メッセージ',
  send: '送信',
  greeting: 'ご用件をどうぞ',
  tooLong: '長すぎるため送信できません。',
  stopReply: '応答を停止',
  talk: '話す',
  listening: '聞き取り中…',
  noMicrophone: 'マイクを使用できません',
  replying: 'アシスタントが応答しています',
};

export const decisions: Language['decisions'] = {
  yes: 'はい|ええ|うん|お願いします|おねがいします|承認します|進めてください',
  no: 'いいえ|いえ|やめて|やめてください|やめます|キャンセル',
  polite: 'ありがとう|ありがとうございます',
};
