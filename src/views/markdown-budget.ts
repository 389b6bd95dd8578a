import type { Env, MarkdownIt, Token } from 'markdown-it';

const MAX_LENGTH = 128 * 1024;
const MAX_HTML_LENGTH = 1024 * 1024;
const MAX_STEPS = 200_000;
/** Below markdown-it's `maxNesting`, past which it drops text in silence. */
const MAX_DEPTH = 64;

// A step is about the work of trying the rules at one position. The rest is weighed against that.
const TOKEN_STEPS = 4;
const SCANNED_PER_STEP = 32;
const URL_CHARACTERS_PER_STEP = 2;

export const stepsAllowed = (text: string): number => Math.min(MAX_STEPS, 10_000 + 16 * text.length);
export const htmlAllowed = (text: string): number => Math.min(MAX_HTML_LENGTH, 4096 + 16 * text.length);

class OverBudget extends Error {}

/**
 * Counts a parser's work as it goes, and stops it at the limit. It counts where all rules pass, a plugin's too.
 * It reads no clock, so a text is drawn the same on every replica and under any load.
 */
export class MarkdownBudget {
  readonly #markdown: MarkdownIt;
  #left = Infinity;

  constructor(markdown: MarkdownIt) {
    this.#markdown = markdown;
    this.#countBlocks();
    this.#countInline();
    this.#countLinks();
    this.#countLinkSearch();
  }

  /** The text's HTML, or nothing if that is past a limit. */
  render(text: string, env: Env = {}): string | undefined {
    const html = this.#within(text, () => this.#markdown.render(text, env));
    return html !== undefined && html.length <= htmlAllowed(text) ? html : undefined;
  }

  /** The text's tokens, or nothing if that is past a limit. */
  parse(text: string): Token[] | undefined {
    return this.#within(text, () => this.#markdown.parse(text, {}));
  }

  /** For a rule that is about to parse a URL. */
  spendOnUrl(url: string): void {
    this.#spend(8 + url.length / URL_CHARACTERS_PER_STEP);
  }

  #within<Result>(text: string, parse: () => Result): Result | undefined {
    if (text.length > MAX_LENGTH) return undefined;
    this.#left = stepsAllowed(text);
    try {
      return parse();
    } catch (error) {
      if (error instanceof OverBudget) return undefined;
      throw error;
    }
  }

  #spend(steps: number, depth = 0): void {
    this.#left -= steps;
    if (this.#left < 0 || depth > MAX_DEPTH) throw new OverBudget();
  }

  #countBlocks(): void {
    const { block } = this.#markdown;
    const spend = this.#spend.bind(this);
    block.State = class extends block.State {
      override push(...token: Parameters<InstanceType<typeof block.State>['push']>): Token {
        spend(TOKEN_STEPS, this.level);
        return super.push(...token);
      }
    };
    // Each `alt` is a block that looks ahead for its end, so one line can be read many times.
    block.ruler.before(
      'table',
      'budget',
      ({ bMarks, eMarks }, line) => {
        const lineAndNext = (eMarks[line + 1] ?? 0) - (bMarks[line] ?? 0);
        spend(1 + lineAndNext / SCANNED_PER_STEP);
        return false;
      },
      { alt: ['paragraph', 'reference', 'blockquote', 'list'] },
    );
  }

  #countInline(): void {
    const { inline } = this.#markdown;
    const spend = this.#spend.bind(this);
    inline.State = class extends inline.State {
      override push(...token: Parameters<InstanceType<typeof inline.State>['push']>): Token {
        spend(TOKEN_STEPS);
        return super.push(...token);
      }
    };
    inline.ruler.before('text', 'budget', () => {
      spend(1);
      return false;
    });
    inline.parse = before(inline, inline.parse, (text) => spend(TOKEN_STEPS + text.length / SCANNED_PER_STEP));
    inline.skipToken = before(inline, inline.skipToken, () => spend(1 / 2));
  }

  #countLinks(): void {
    const markdown = this.#markdown;
    const { helpers, core } = markdown;
    const spendOnUrl = this.spendOnUrl.bind(this);
    markdown.normalizeLink = before(markdown, markdown.normalizeLink, spendOnUrl);
    markdown.normalizeLinkText = before(markdown, markdown.normalizeLinkText, spendOnUrl);
    markdown.helpers = {
      ...helpers,
      parseLinkLabel: (state, start, disableNested) => {
        const end = helpers.parseLinkLabel(state, start, disableNested);
        this.#spend(Math.max(0, end - start) / 4);
        return end;
      },
      parseLinkDestination: (text, start, max) => {
        const found = helpers.parseLinkDestination(text, start, max);
        // A failed search does not say how far it went.
        const scanned = found.ok
          ? found.pos - start
          : text.startsWith('<', start)
            ? max - start
            : wordAt(text, start).length;
        this.#spend(scanned / 8);
        return found;
      },
    };
    // A reference's URL is parsed once but written at each use, and emphasis has no depth until it is paired.
    core.ruler.push('budget', ({ tokens }) => {
      for (const { children } of tokens)
        for (const token of children ?? []) this.#spend(String(token.attrGet('href') ?? '').length / 4, token.level);
    });
  }

  /** Bare links are found by regular expressions, which cannot be stopped, so their worst case is paid first. */
  #countLinkSearch(): void {
    const { linkify } = this.#markdown;
    const spendOnCandidate = (text: string, start: number): void => {
      const word = wordAt(text, start);
      // A label in Punycode matches in two ways, so each one doubles the backtracking.
      const labels = Math.min(11, word.match(/xn--/gi)?.length ?? 0);
      this.#spend((2 + word.length / 4) * 2 ** labels);
    };
    const spendOnSearch = (text: string): void => {
      this.#spend(text.length / SCANNED_PER_STEP);
      for (let at = text.indexOf('@'); at >= 0; at = text.indexOf('@', at + 1)) {
        this.#spend(16);
        spendOnCandidate(text, at);
      }
    };
    linkify.test = before(linkify, linkify.test, spendOnSearch);
    linkify.match = before(linkify, linkify.match, spendOnSearch);
    linkify.testSchemaAt = before(linkify, linkify.testSchemaAt, (text, _schema, at) => spendOnCandidate(text, at));
  }
}

/** The method, with `first` run on its arguments before it. */
function before<Args extends unknown[], Result>(
  owner: object,
  method: (...args: Args) => Result,
  first: NoInfer<(...args: Args) => void>,
): (...args: Args) => Result {
  return (...args) => {
    first(...args);
    return method.apply(owner, args);
  };
}

/** The text from here to the next space or line break, which no URL crosses. */
function wordAt(text: string, start: number): string {
  return /^[^ \n]*/.exec(text.slice(start))?.[0] ?? '';
}
