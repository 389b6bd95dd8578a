import type { Language } from './language.ts';

export const cards: Language['cards'] = {
  nothingToShow: 'لا يوجد ما يُعرض',
  showMore: 'عرض المزيد ({count})',
  noResults: 'لم يتم العثور على نتائج',
  results: { one: 'نتيجة واحدة', two: 'نتيجتان', few: '{count} نتائج', other: '{count} نتيجة' },
  noResultsFor: 'لا نتائج عن «{query}»',
  yes: 'نعم',
  no: 'لا',

  working: 'جارٍ العمل…',
  failed: 'تعذّر التحميل',
  interrupted: 'تمت المقاطعة',
  replay: 'قراءة بصوت عالٍ',
  you: 'أنت',
  assistant: 'المساعد',
  approve: 'هل أتابع؟',
  turnFailed: 'تعذّر على المساعد الرد',
  turnStopped: 'لقد أوقفت هذا الرد',
  approvalLapsed: 'لم تتم الموافقة: انتهى الطلب عندما تابعت المحادثة',
  approvalAmbiguous: 'هناك أكثر من طلب. يرجى الرد على كل طلب في بطاقته.',
  turnWaiting: 'لم يتم التسليم بعد. سنواصل المحاولة.',
  turnEmpty: 'ليس لدى المساعد ما يضيفه',
  turnUnsent: { one: 'تم الإيقاف. لم تُرسل رسالتك.', other: 'تم الإيقاف. لم تُرسل {count} من رسائلك.' },
  retry: 'إعادة المحاولة',

  confirm: 'تأكيد',
  cancel: 'إلغاء',
  cancelled: 'تم الإلغاء',
  answered: 'تمت الإجابة',
  optionNotOffered: 'هذا ليس من الخيارات',
};

export const widget: Language['widget'] = {
  conversation: 'المحادثة',
  empty: 'ستظهر النتائج هنا',
  connecting: 'جارٍ الاتصال…',
  open: 'متصل',
  retrying: 'جارٍ إعادة الاتصال…',
  ended: 'انتهت هذه المحادثة',
  play: 'تشغيل',
  stop: 'إيقاف',
  mute: 'كتم الصوت',
  notSent: 'تعذّر الإرسال. حاول مرة أخرى.',
  show: 'فتح المحادثة',
  close: 'إغلاق',
  unread: 'غير مقروءة',
  message: 'رسالة',
  send: 'إرسال',
  greeting: 'كيف يمكنني المساعدة؟',
  tooLong: 'هذا أطول مما تتسع له هذه المحادثة.',
  stopReply: 'إيقاف الرد',
  talk: 'تحدّث',
  listening: 'جارٍ الاستماع…',
  noMicrophone: 'الميكروفون غير متاح',
  replying: 'المساعد يردّ الآن',
};

export const decisions: Language['decisions'] = {
  yes: 'نعم|أجل|موافق|موافقة|حسنًا|بالتأكيد|تمام',
  no: 'لا|كلا|ليس الآن|إلغاء',
  polite: 'من فضلك|لو سمحت|رجاءً|شكرًا',
};
