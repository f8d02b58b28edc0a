import type { ArenaGame } from './game.ts';
import { clipLabels, type Label, labelEvent, labelsWithin, runsOf, type Span } from './labels.ts';
import type { PaintedChange, Report } from './protocol.ts';

interface PageLog {
  changes: PaintedChange[];
  shownUntilMs: number;
}

function without(span: Span, hole: Span): Span[] {
  const before = { fromMs: span.fromMs, toMs: Math.min(span.toMs, hole.fromMs) };
  const after = { fromMs: Math.max(span.fromMs, hole.toMs), toMs: span.toMs };
  return [before, after].filter((part) => part.fromMs < part.toMs);
}

const lifeOf = (page: PageLog): Span => ({ fromMs: page.changes[0].ms, toMs: page.shownUntilMs });

/** What pages really showed and when, which on a busy machine is later than the game's own time. */
export class PaintLog {
  readonly #pages = new Map<string, PageLog>();

  add({ page, stint, changes, shownUntilMs }: Omit<Report, 'serial' | 'actions' | 'pageClicks'>): void {
    const key = `${page} ${stint}`;
    const log = this.#pages.get(key) ?? { changes: [], shownUntilMs };
    // A page's last report, sent as it closes, can overtake the one before it.
    const overtaken = shownUntilMs < log.shownUntilMs;
    log.changes.push(...changes);
    if (overtaken) log.changes.sort((a, b) => a.ms - b.ms);
    else log.shownUntilMs = shownUntilMs;
    if (log.changes.length > 0) this.#pages.set(key, log);
  }

  /** Nothing is labelled within `gapMs` of a change. While several pages are open, the newest one counts. */
  labels(game: ArenaGame, span: Span, gapMs: number): Label[] {
    const pages = [...this.#pages.values()];
    const lives = pages.map(lifeOf);
    const readings = pages.flatMap((page, index) => {
      const runs = runsOf(page.changes, page.shownUntilMs + gapMs);
      const trimmed = runs.map((run) => ({ ...run, fromMs: run.fromMs + gapMs, toMs: run.toMs - gapMs }));
      const newest = lives
        .slice(index + 1)
        .reduce((parts, newer) => parts.flatMap((part) => without(part, newer)), [lives[index]]);
      return newest.flatMap((part) => clipLabels(trimmed, part));
    });
    if (clipLabels(readings, span).length === 0) return [];
    return labelsWithin([...readings, ...this.#events(game, span, lives)], span);
  }

  #events(game: ArenaGame, span: Span, lives: Span[]): Label[] {
    const watched = lives.map((life) => ({
      fromMs: Math.max(life.fromMs, span.fromMs),
      toMs: Math.min(life.toMs, span.toMs),
    }));
    const changes = [...this.#pages.values()].flatMap((page) => page.changes).sort((a, b) => a.ms - b.ms);
    const windows = game.eventWindows(span.fromMs, span.toMs);
    return windows.map((window, index) => {
      const next = windows.find((other, at) => at > index && other.field === window.field);
      const toMs = Math.min(window.toMs + worstLagMs(changes, window), next?.fromMs ?? Number.POSITIVE_INFINITY);
      return labelEvent({ ...window, toMs }, watched);
    });
  }
}

function firstIndexFrom(changes: PaintedChange[], ms: number): number {
  let [low, high] = [0, changes.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (changes[middle].ms < ms) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The longest that a change which fell due in the span can have been kept waiting. */
function worstLagMs(changes: PaintedChange[], span: Span): number {
  let worstMs = 0;
  for (let at = firstIndexFrom(changes, span.fromMs); changes[at]?.previousFrameMs < span.toMs; at++) {
    worstMs = Math.max(worstMs, changes[at].ms - changes[at].previousFrameMs);
  }
  return worstMs;
}
