import { addToCart, changeCart, placeOrder, reviewOrder, sizeIn, trackParcel } from './cart.ts';
import { bookFitting, branchNamed, cancelFitting, showFitting } from './fitting.ts';
import { compareShoes, findShoes, shoesMeant, shoesNamed, showShoe } from './shoes.ts';
import { whenIn } from './slots.ts';
import { type Line, Refusal, type Turn } from './turn.ts';
import { anyOf, positionsIn } from './words.ts';

export const PHRASES = ['running shoes', 'compare Tempo and Daily', 'my cart', 'my orders', 'book a fitting'];

const TRY = `Try ${anyOf(PHRASES.map((phrase) => `“${phrase}”`))}.`;
const UNCHANGED = 'All right, I have changed nothing.';
const FITTING = /\b(book(ing|ed)?|fittings?|fitted|appointments?|reschedule)\b/;
const YES = /^((yes|yeah|yep|sure|ok|okay|confirm|go ahead|do it|place (it|the order|my order)|please|thanks) ?)+$/;

/** The agent's next line. */
export async function nextLine(turn: Turn, now: number): Promise<Line> {
  try {
    return await (replyToQuestion(turn, now) ?? replyToRequest(turn, now) ?? replyToPointing(turn, now) ?? help(turn));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { text: error.message };
  }
}

type MaybeLine = Promise<Line> | Line | undefined;

function replyToQuestion(turn: Turn, now: number): MaybeLine {
  const { said, answer, justCalled } = turn;
  // The calendar is the only card that takes an answer.
  if (answer) return answer.value ? bookFitting(turn, now) : showFitting(turn, UNCHANGED);
  if (justCalled === 'review_order' && YES.test(said)) return placeOrder(turn);
  if (justCalled === 'book_fitting' && /^cancel( it| that)?( please)?$/.test(said)) return cancelFitting(turn, now);
  if (/^(no|nope|no thanks|cancel( it| that)?)$|\b(never ?mind|dont|cant|cannot|not)\b/.test(said)) {
    return justCalled === 'offer_fitting' ? showFitting(turn, UNCHANGED) : { text: `${UNCHANGED} ${TRY}` };
  }
  return undefined;
}

/** The first that matches wins, so "book a fitting for running shoes" is a booking. */
function replyToRequest(turn: Turn, now: number): MaybeLine {
  const { said } = turn;
  const has = (pattern: RegExp): boolean => pattern.test(said);
  const when = whenIn(said, now);
  const namesDay = when.hasDay && (when.time !== undefined || turn.justCalled === 'offer_fitting');

  if (has(/\b(cancel|call off|delete|remove|drop)\b/) && (has(FITTING) || namesDay)) return cancelFitting(turn, now);
  if (has(/\bcancel\b/))
    return { text: 'I can cancel only a fitting. For an order, say “returns” or “contact support”.' };
  if (has(/\b(when|show|where|what)\b.*\bmy (fitting|booking|appointment)\b|^my (fitting|booking|appointment)$/)) {
    return showFitting(turn, 'This is what the diary says.');
  }
  if (has(FITTING) || (branchNamed(said) && !has(/^where\b/))) return bookFitting(turn, now);
  if (has(/\b(contact|customer (service|support)|human|(to|call|email) support)\b|^support$/)) {
    return turn.show('These are the people to ask.', 'show_support', 'GET /support');
  }
  if (has(/\b(returns?|returning|refunds?|exchanges?)\b/))
    return turn.show('These pages should help.', 'search_help', 'GET /help');
  if (has(/\b(check ?out|pay|place (the |my |an )?order)\b/) && shoesNamed(said).length === 0) return reviewOrder(turn);
  if (has(/\b(orders|order history|purchases)\b/))
    return turn.show('Here are your orders.', 'list_orders', 'GET /orders');
  if (has(/\b(track(ing)?|parcel|package|delivery|(my|last|latest) order|order (status|\d{4}))\b/))
    return trackParcel(turn);
  if (branchNamed(said) || has(/\b(branch(es)?|stores?|shops|nearest|near me|locations?|opening|hours)\b/)) {
    return turn.show('Pick one to book a fitting there.', 'find_branches', 'GET /branches');
  }
  if (has(/\b(compare|comparison|versus|vs|difference)\b/)) return compareShoes(turn);
  if (has(/^(please )?(empty|clear)\b.*\b(cart|basket|bag)\b|\bremove (everything|all)$/)) {
    return turn.show('I have emptied your cart.', 'empty_cart', 'DELETE /cart');
  }
  if (has(/\b(remove|delete|take\b.*\bout|make (it|that)|change|quantity|\d (more|less|fewer)|another pair)\b/)) {
    return namesDay ? bookFitting(turn, now) : changeCart(turn);
  }
  if (sizeIn(turn) !== undefined || has(/\b(add|buy|put|ill take)\b/)) return addToCart(turn);
  if (has(/\b(cart|basket|bag)\b/)) return turn.show('Here is your cart.', 'show_cart', 'GET /cart');
  const answersCalendar = turn.justCalled === 'offer_fitting' && when.time && has(/^(at |half past )?\d/);
  return namesDay || answersCalendar ? bookFitting(turn, now) : undefined;
}

/** A shoe by its name, or "the second one" of the newest list. */
function replyToPointing(turn: Turn, now: number): MaybeLine {
  const points = positionsIn(turn.said, 1).length > 0;
  if (points && turn.justCalled === 'offer_fitting') return undefined;
  if (points && turn.newestList === 'branches') return bookFitting(turn, now);
  if (points && turn.newestList === 'orders') return trackParcel(turn);
  const [shoe, another] = shoesMeant(turn);
  if (shoe) return another ? compareShoes(turn) : showShoe(turn, shoe);
  return /\b(shoes?|sneakers?|trainers?|running|trails?|waterproof|sale|deals?|under \d+)\b/.test(turn.said)
    ? findShoes(turn)
    : undefined;
}

function help({ said, justCalled }: Turn): Line {
  if (/^(thanks|thank you)\b/.test(said)) return { text: 'You are welcome. Enjoy your run!' };
  if (/^(hi|hello|hey|help)\b/.test(said)) return { text: `Hello! I am this shop’s scripted assistant. ${TRY}` };
  const hints: Record<string, string> = {
    show_shoe: 'To add that shoe, say a size, such as “size 9”. ',
    offer_fitting: 'To book, say a day and a time, such as “Monday at 10”. ',
    review_order: 'Nothing is ordered: say “check out”, and then “yes”. ',
  };
  const hint = justCalled && Object.hasOwn(hints, justCalled) ? hints[justCalled] : '';
  return { text: `I follow a script, and did not understand that. ${hint}${TRY}` };
}
