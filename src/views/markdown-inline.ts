import type { MarkdownIt, StateCore, StateInline } from 'markdown-it';
import cjkFriendly from 'markdown-it-cjk-friendly';

/** A plugin: emphasis, line breaks and task lists as models write them. */
export function modelInline(markdown: MarkdownIt): void {
  markdown.use(cjkFriendly);
  const { inline, core } = markdown;
  inline.State = class extends inline.State {
    override scanDelims(start: number, canSplitWord: boolean): ReturnType<StateInline['scanDelims']> {
      const run = super.scanDelims(start, canSplitWord);
      if (this.src[start] !== '*') return run;
      const before = this.src.slice(Math.max(0, start - 8), start);
      const after = this.src.slice(start + run.length, start + run.length + 8);
      if (isArithmeticOrMask(before, run.length, after)) return { ...run, can_open: false, can_close: false };
      if (run.length !== 2) return run;
      // Markdown wants a space outside bold that starts or ends with punctuation. Many scripts have none there.
      return {
        ...run,
        can_open: run.can_open || (/\p{L}$/u.test(before) && /^[\p{Ps}\p{Pi}\p{Sc}"]/u.test(after)),
        can_close: run.can_close || /[:.!?%،؟।\p{Pe}\p{Pf}]$/u.test(before),
      };
    }
  };
  inline.ruler.before('html_inline', 'br', lineBreak);
  core.ruler.before('inline', 'tasks', drawTaskBoxes);
}

/** Such as `5*3`, `a*b`, `2**8` and `***-**-1234`. */
function isArithmeticOrMask(before: string, length: number, after: string): boolean {
  if (length === 1) return /[a-z\d)]$/i.test(before) && /^[a-z\d(]/i.test(after);
  const sides = Number(/\d$/.test(before)) + Number(/^\d/.test(after));
  return sides === 2 || (sides === 1 && length > 3) || (/\*\*-$/.test(before) && /^-[\d*]/.test(after));
}

/** The one tag that is read, since a table's cell has no other way to break a line. */
function lineBreak(state: StateInline, silent: boolean): boolean {
  const tag = state.src[state.pos] === '<' && /^<\/?br ?\/?>\n?/i.exec(state.src.slice(state.pos, state.posMax));
  if (!tag) return false;
  if (!silent) state.push('hardbreak', 'br', 0);
  state.pos += tag[0].length;
  return true;
}

function drawTaskBoxes({ tokens }: StateCore): void {
  for (const [index, token] of tokens.entries())
    if (token.type === 'inline' && tokens[index - 2]?.type === 'list_item_open')
      token.content = token.content.replace(/^\[ \] /, '☐ ').replace(/^\[x\] /i, '☑ ');
}
