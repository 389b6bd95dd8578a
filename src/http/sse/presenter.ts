import type { ConversationSettings } from '../../config/conversation-settings.ts';
import type { Visit } from '../../conversation/tokens.ts';
import type { Entry } from '../../store/store.ts';
import type { Shared } from './audience.ts';
import { type DrawingDependencies, EntryDrawer, type Outlook } from './drawing.ts';
import type { StreamEvents } from './events.ts';
import { eventFrame, type Frame } from './frame.ts';
import { localeFor, type StreamOptions } from './preferences.ts';

/** Gives one reader its frames: the drawing that it shares with others, and what is for it alone. */
export class Presenter {
  /** Whether the entries since this was last cleared included progress. */
  sawProgress = false;
  readonly #deps: DrawingDependencies;
  readonly #conversation: Outlook['conversation'];
  readonly #settings: ConversationSettings;
  readonly #options: StreamOptions;
  readonly #styled: string[] = [];

  constructor(deps: DrawingDependencies, visit: Visit, options: StreamOptions) {
    this.#deps = deps;
    this.#conversation = { id: visit.id, epoch: visit.epoch };
    this.#settings = visit.settings;
    this.#options = options;
  }

  /** `live` is whether the stream has caught up. */
  async present(entry: Entry, live: boolean, shared: Shared): Promise<Frame[]> {
    const outlook = this.#outlookOn(entry, live);
    const key = `${entry.seq} ${JSON.stringify(outlook)}`;
    const { frames, liveFrames, styles, isProgress, forSender } = await shared.drawOnce(key, async () => {
      const drawing = await new EntryDrawer(this.#deps, outlook).draw(entry);
      return { ...drawing, bytes: drawing.frames.reduce((sum, { data }) => sum + data.length, key.length) };
    });
    if (isProgress) this.sawProgress = true;
    const own = forSender && forSender.sender === this.#options.sender ? [forSender.frame] : [];
    return [...this.#unsentStyles(styles), ...((live && liveFrames) || frames), ...own];
  }

  presentDamage(after: number): Frame {
    const unread = { key: '', place: after + 1, seq: after + 1, value: '' };
    return new EntryDrawer(this.#deps, this.#outlookOn(unread, false)).drawDamage(unread);
  }

  #outlookOn({ seq }: Entry, live: boolean): Outlook {
    const settings = this.#settings;
    const { reports, news, renderers, browserTimeZone } = this.#options;
    const wants = (since: StreamOptions['reports']): boolean =>
      since !== undefined && (live || (since !== 'new' && seq > since));
    return {
      conversation: this.#conversation,
      settings,
      preferences: {
        locale: localeFor(settings, this.#options),
        browserTimeZone: settings.timeZone ?? browserTimeZone,
      },
      renderers,
      wantsReport: wants(reports),
      wantsNews: wants(news),
    };
  }

  /** A style that travels ahead of its card costs no request, and cannot come late or from another release. */
  #unsentStyles(styles: StreamEvents['style'][] = []): Frame[] {
    return (this.#options.styles ? styles : []).flatMap((style) => {
      if (this.#styled.includes(style.layout)) return [];
      this.#styled.push(style.layout);
      return eventFrame('style', style);
    });
  }
}
