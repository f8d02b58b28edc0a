import type { TablesRules } from '../../../arena/index.ts';
import type { Action, ActionStatus } from '../../../core/actions.ts';
import type { Input, Stop } from '../../../core/bot.ts';
import type { CaptureRequest, World } from '../../../core/loop.ts';
import { Random } from '../../../core/random.ts';
import type { Episode } from './episodes.ts';
import type { Fault } from './faults.ts';
import type { RunLog, SentClick } from './log.ts';
import { type Scenario, STREAM } from './scenario.ts';
import type { Screen } from './screen.ts';

const TICK_MS = 250;
const CPU_SAMPLE_MS = 1000;

/** Something that happens at a time, and that the bot may or may not be told of. */
interface Occurrence {
  ms: number;
  happen(): Input | undefined;
}

/** The arena's rules on a virtual clock, behind a page that misbehaves as the scenario says. */
export class SimulatedWorld implements World {
  readonly log: RunLog = { events: [], commands: [], clicks: [], stop: null, endMs: 0 };
  readonly #scenario: Scenario;
  readonly #game: TablesRules;
  readonly #screen: Screen;
  readonly #frameChance: Random;
  readonly #clickChance: Random;
  /** Latest first. */
  readonly #queue: Occurrence[] = [];
  #active: Episode[] = [];
  #ms = 0;
  #lastInputMs = 0;
  #pictureMs = 0;
  #pageLostMs = -1;
  #capturing = false;

  constructor(scenario: Scenario, game: TablesRules, screen: Screen, episodes: Episode[]) {
    this.#scenario = scenario;
    this.#game = game;
    this.#screen = screen;
    this.#frameChance = new Random(scenario.seed, STREAM.frames);
    this.#clickChance = new Random(scenario.seed, STREAM.clicks);
    for (const episode of episodes) this.#at(episode.fromMs, () => this.#begin(episode));
    this.#at(CPU_SAMPLE_MS, () => this.#sampleCpu());
  }

  next({ atMs }: CaptureRequest): Input | null {
    while (!this.log.stop && this.#ms < this.#scenario.endMs) {
      const input = this.#advance(atMs);
      if (!input) continue;
      this.#lastInputMs = this.#ms;
      return input;
    }
    this.log.endMs = this.#ms;
    // A click that is on its way when the run ends still lands.
    while ((this.#queue.at(-1)?.ms ?? 0) < this.log.endMs + 2 * CPU_SAMPLE_MS) this.#happenNext();
    return null;
  }

  perform(effect: Action | Stop): void {
    if (effect.kind === 'stop') this.log.stop = { ms: this.#ms, reason: effect.reason };
    if (effect.kind !== 'click') return;
    const click: SentClick = { sentMs: this.#ms, label: effect.label, landedMs: null, answer: null };
    this.log.clicks.push(click);
    const slow = this.#strikes(this.#clickChance, 'slow-clicks', 0.1);
    this.#at(this.#ms + this.#clickChance.integer(5, slow ? 1500 : 25), () => this.#dispatch(effect, click, slow));
  }

  #advance(captureMs: number): Input | undefined {
    const queuedMs = this.#queue.at(-1)?.ms ?? Number.POSITIVE_INFINITY;
    const tickMs = this.#lastInputMs + TICK_MS;
    const mayCapture = !this.#capturing && !this.#find('stall') && !this.#find('away');
    if (mayCapture && Math.max(this.#ms, captureMs) <= Math.min(queuedMs, tickMs)) {
      this.#ms = Math.max(this.#ms, captureMs);
      return this.#capture();
    }
    if (queuedMs <= tickMs) return this.#happenNext();
    this.#ms = tickMs;
    return { kind: 'tick', ms: tickMs };
  }

  #happenNext(): Input | undefined {
    const { ms, happen } = this.#queue.pop() as Occurrence;
    this.#ms = ms;
    return happen();
  }

  #at(ms: number, happen: Occurrence['happen']): undefined {
    this.#queue.splice(this.#queue.findLastIndex((other) => other.ms > ms) + 1, 0, { ms, happen });
  }

  #find<Kind extends Episode['kind']>(kind: Kind): (Episode & { kind: Kind }) | undefined {
    return this.#active.find((episode): episode is Episode & { kind: Kind } => episode.kind === kind);
  }

  #chanceOf(fault: Fault, usualChance: number): number {
    const { faults, harshness, calmFromMs } = this.#scenario;
    return this.#ms < calmFromMs && faults.includes(fault) ? usualChance * harshness : 0;
  }

  #strikes(random: Random, fault: Fault, usualChance: number): boolean {
    return random.chance(this.#chanceOf(fault, usualChance));
  }

  #capture(): undefined {
    const random = this.#frameChance;
    const takenMs = this.#ms;
    const shownMs = (this.#find('hang')?.fromMs ?? takenMs) - (this.#find('lag')?.lagMs ?? 0);
    const dropped = this.#strikes(random, 'dropped-frames', 0.03);
    const late = this.#strikes(random, 'late-frames', 0.02);
    this.#pictureMs = Math.max(this.#pictureMs, shownMs);
    this.#capturing = true;
    this.#at(takenMs + (dropped ? 200 : random.integer(5, late ? 2000 : 30)), () => {
      const ms = this.#ms;
      this.#capturing = false;
      if (this.#active.some((episode) => episode.kind === 'away')) return undefined;
      if (dropped) return random.chance(0.1) ? { kind: 'captureFailed', ms, reason: 'a simulated failure' } : undefined;
      const frame = this.#screen.frame(this.#pictureMs, this.#active, this.#chanceOf('misreads', 0.01));
      return { kind: 'frame', ms, ageMs: ms - takenMs, frame };
    });
  }

  #dispatch(action: Action & { kind: 'click' }, click: SentClick, slow: boolean): Input | undefined {
    const random = this.#clickChance;
    const answer = (status: ActionStatus): Input => {
      click.answer = { ms: this.#ms, status };
      return { kind: 'actionResult', ms: this.#ms, id: action.id, status };
    };
    // As in a live run, a click that is still waiting when the page is lost is never sent.
    if (this.#ms > action.expiresMs || this.#pageLostMs >= click.sentMs) return answer('expired');
    if (this.#find('covered') || this.#find('away')) return answer('blocked');
    const troubled = this.#strikes(random, 'lost-clicks', 0.08);
    const lands = !troubled || random.chance(0.4);
    const status = troubled ? random.pick(['done', 'done', 'failed', null] as const) : 'done';
    return this.#at(this.#ms + random.integer(1, slow ? 100 : 10), () => {
      if (this.#find('away')) return answer('failed');
      if (lands) click.landedMs = this.#game.click(this.#ms, action).ms;
      return status ? answer(status) : undefined;
    });
  }

  #sampleCpu(): Input {
    this.#at(this.#ms + CPU_SAMPLE_MS, () => this.#sampleCpu());
    return { kind: 'cpu', ms: this.#ms, hostPercent: this.#find('busy') ? 97 : 30 };
  }

  #begin(episode: Episode): Input | undefined {
    const ms = this.#ms;
    if (episode.kind === 'command') {
      if (!this.log.stop)
        this.log.commands.push({ ms, command: episode.command, clicksBefore: this.log.clicks.length });
      return { kind: 'command', ms, command: episode.command };
    }
    this.#active = [...this.#active, episode];
    this.#at(episode.toMs, () => this.#end(episode));
    if (episode.kind === 'freeze') this.#game.act({ type: 'freeze', ms, table: episode.table });
    if (episode.kind !== 'away') return undefined;
    this.#pageLostMs = ms;
    if (episode.forgetsChoices) for (const table of this.#game.tables) table.press(ms, 'cancel');
    return { kind: 'page', ms, event: episode.event };
  }

  #end(episode: Episode): Input | undefined {
    const ms = this.#ms;
    this.#active = this.#active.filter((other) => other !== episode);
    if (episode.kind === 'freeze') this.#game.act({ type: 'thaw', ms, table: episode.table });
    if (episode.kind !== 'away') return undefined;
    this.#pictureMs = ms;
    return this.#find('away') ? undefined : { kind: 'page', ms, event: 'ready' };
  }
}
