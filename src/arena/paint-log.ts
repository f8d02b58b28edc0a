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

  add({ page, changes, shownUntilMs }: Pick<Report, 'page' | 'changes' | 'shownUntilMs'>): void {
    const log = this.#pages.get(page) ?? { changes: [], shownUntilMs };
    // A page's last report, sent as it closes, can overtake the one before it.
    const overtaken = shownUntilMs < log.shownUntilMs;
    log.changes.push(...changes);
    if (overtaken) log.changes.sort((a, b) => a.ms - b.ms);
    else log.shownUntilMs = shownUntilMs;
    if (log.changes.length > 0) this.#pages.set(page, log);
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
    const late = [...this.#pages.values()].at(-1)?.changes ?? [];
    const windows = game.eventWindows(span.fromMs, span.toMs);
    return windows.map((window, index) => {
      const next = windows.find((other, at) => at > index && other.field === window.field);
      const toMs = Math.min(window.toMs + worstLagMs(late, window), next?.fromMs ?? Number.POSITIVE_INFINITY);
      return labelEvent({ ...window, toMs }, watched);
    });
  }
}

/** The longest that a change which fell due in the span was kept waiting. */
function worstLagMs(changes: PaintedChange[], span: Span): number {
  return changes
    .filter((change) => change.ms >= span.fromMs && change.previousFrameMs < span.toMs)
    .reduce((worst, change) => Math.max(worst, change.ms - change.previousFrameMs), 0);
}
