// Runs the tables bot's real `see` and `step` on scripted numbers and a small page that answers clicks.
import { z } from 'zod';
import type { NumberReader } from '../../src/api/numbers.ts';
import type { Action, ActionStatus } from '../../src/core/actions.ts';
import type { Bot, Effect, Observation, SignalInput } from '../../src/core/bot.ts';
import type { Rect } from '../../src/core/geometry.ts';
import type { Image } from '../../src/core/image.ts';
import type { RoundReport } from '../../src/kits/tables/bot/events.ts';
import { tablesBot } from '../../src/kits/tables/bot/index.ts';
import type { TablesState } from '../../src/kits/tables/bot/state.ts';

export type Shown = { timer: number | null; blue: number | null; red: number | null; lit?: string };
export type Script = (ms: number) => Shown;
type Timing = { seconds?: number; dealMs?: number; countAfterMs?: number; resetAfterMs?: number; fromMs?: number };

/** Rounds such as "BBTRP", where R resets the counts as the next one starts. Ties follow for ever. */
export function rounds(results: string, timing: Timing = {}): Script {
  const { seconds = 15, dealMs = 5000, countAfterMs = 2000, resetAfterMs = 0, fromMs = 0 } = timing;
  const lengthMs = seconds * 1000 + dealMs;
  return (ms) => {
    const gameMs = ms + fromMs;
    let [blue, red] = [4, 7];
    for (const [at, round] of (results.match(/R?[BPT]/g) ?? []).entries()) {
      if (round.startsWith('R') && gameMs >= at * lengthMs + resetAfterMs) [blue, red] = [0, 0];
      if (gameMs < at * lengthMs + seconds * 1000 + countAfterMs) continue;
      blue += Number(round.endsWith('P'));
      red += Number(round.endsWith('B'));
    }
    return { timer: Math.max(0, seconds - Math.floor((gameMs % lengthMs) / 1000)), blue, red };
  };
}

/** The script, with some of its boxes replaced for a while. */
export function during(fromMs: number, toMs: number, shown: Partial<Shown>, script: Script): Script {
  return (ms) => (ms >= fromMs && ms < toMs ? { ...script(ms), ...shown } : script(ms));
}

/** With `rounds('BBP')`, the round in which the first bet is due starts and shows 6 at these times. */
export const DUE_MS = 60_000;
export const CLOSES_MS = 69_000;

export const box = (x: number, y: number) => ({ x, y, width: 20, height: 12 });
export const BUTTONS = { blue: box(0, 20), red: box(30, 20), confirm: box(0, 40), cancel: box(30, 40) };
export const CHIP = box(60, 20);

const LAMPS_Y = 60;
const lamp = (x: number) => ({ colour: '#fafafa', region: box(x, LAMPS_Y) });
/** Lamps that a script lights with `lit`. */
export const LAMPS = { blue: lamp(0), red: lamp(30), tie: lamp(60) };

export function paint(shade: (x: number, y: number) => number): Image {
  const data = new Uint8Array(20 * 12 * 4).map((_, at) =>
    at % 4 === 3 ? 255 : shade((at >> 2) % 20, Math.floor(at / 80)),
  );
  return { width: 20, height: 12, data };
}

const PLAIN = Array.from({ length: 256 }, (_, shade) => paint(() => shade));
export const plain = (shade: number) => PLAIN[Math.round(shade)];

/** `lost` is answered as done, and `silent` lands but is never answered. */
type Fate = ActionStatus | 'lost' | 'silent';

export interface RigOptions {
  settings?: object;
  template?: Image;
  /** Left out, frames come at the bot's own pace. */
  frameMs?: number;
  ageMs?: (ms: number) => number;
  score?: (ms: number, table: number) => number | null;
  /** `nth` counts the clicks on that button from 1. */
  fate?: (button: string, nth: number) => Fate | undefined;
  /** The confirm rectangle. `openMs` is how long a choice has been open, or null. */
  look?: (ms: number, openMs: number | null) => Image;
  /** With it, one click places a bet, and this is how a side's button looks. */
  sideLook?: (staked: boolean, ms: number) => Image;
}

export class Rig {
  readonly effects: (Effect & { ms: number })[] = [];
  /** The clicks that reached the page. */
  readonly landed: { ms: number; table: number; button: string; timer: number | null; blind: boolean }[] = [];
  readonly bets: { table: number; side: string }[] = [];
  readonly choices: ({ side: string; ms: number } | null)[];
  readonly frameTimes: number[] = [];
  bot!: Bot<TablesState>;
  state!: TablesState;
  ms = 0;
  #nextFrameMs = 0;
  #takenMs = 0;
  #pending: (Action & { kind: 'click' })[] = [];
  readonly #scripts: Script[];
  readonly #options: RigOptions;

  private constructor(scripts: Script[], options: RigOptions) {
    this.#scripts = scripts;
    this.#options = options;
    this.choices = scripts.map(() => null);
  }

  static async start(script: Script | Script[], options: RigOptions = {}) {
    const rig = new Rig([script].flat(), options);
    const settings = z.object(tablesBot.settings).parse({
      tables: rig.#scripts.map((_, at) => ({ x: 100 * at, y: 0 })),
      layout: { timer: box(0, 0), blue: box(30, 0), red: box(60, 0), buttons: BUTTONS },
      scoreboard: box(0, 80),
      patterns: 'BBP-P;BPB-B',
      ...options.settings,
    });
    const read = (_: unknown, { name, region }: { name: string; region: Rect }) => {
      const value = name.endsWith('scoreboard')
        ? (options.score ?? (() => 1000))(rig.#takenMs, Math.floor(region.x / 100) + 1)
        : rig.#scripts[Math.floor(region.x / 100)](rig.#takenMs)[name.split('.')[1] as keyof Shown];
      return { value, region, score: 1, obscured: value === null };
    };
    rig.bot = await tablesBot.create(
      { ...settings, size: { width: 600, height: 100 } },
      {
        numbers: () => ({ read }) as unknown as NumberReader,
        image: async () => options.template as Image,
        refuse: (cause) => {
          throw new Error(cause);
        },
      },
    );
    rig.state = rig.bot.init();
    return rig;
  }

  static async play(script: Script | Script[], untilMs: number, options?: RigOptions) {
    return (await Rig.start(script, options)).until(untilMs);
  }

  async until(ms: number) {
    while (this.#nextFrameMs < ms) {
      this.ms = Math.max(this.ms, Math.round(this.#nextFrameMs));
      await this.#frame();
      this.#answerClicks();
      this.#nextFrameMs += this.#options.frameMs ?? this.bot.pace(this.state).intervalMs;
    }
    this.ms = Math.max(this.ms, ms);
    return this;
  }

  /** Plays on until a click on this button has landed. */
  async untilClick(button: string) {
    const before = this.buttons().filter((each) => each === button).length;
    const lastMs = this.ms + 200_000;
    while (this.buttons().filter((each) => each === button).length === before) {
      if (this.ms > lastMs) throw new Error(`${button} was never clicked.`);
      await this.until(this.#nextFrameMs + 1);
    }
    return this;
  }

  /** Ticks alone, as while a capture hangs. */
  blindUntil(ms: number) {
    for (this.ms += 250; this.ms < ms; this.ms += 250) this.#step({ kind: 'tick', ms: this.ms });
    this.ms = ms;
    this.#nextFrameMs = ms;
    return this;
  }

  send(input: SignalInput extends infer Each ? (Each extends SignalInput ? Omit<Each, 'ms'> : never) : never) {
    this.#step({ ...input, ms: this.ms });
    return this;
  }

  command(name: string, rest = {}) {
    return this.send({ kind: 'command', command: { name, ...rest } });
  }

  values(name: string) {
    return this.effects.flatMap((effect) => (effect.kind === 'event' && effect.name === name ? [effect.value] : []));
  }

  results(table = 1) {
    return this.values(`table${table}.result`).join('');
  }

  reports(table = 1) {
    const name = `table${table}.round`;
    return this.effects.flatMap((effect) =>
      effect.kind === 'event' && effect.name === name ? (effect.data as RoundReport) : [],
    );
  }

  buttons() {
    return this.landed.map(({ button }) => button);
  }

  clicks() {
    return this.effects.flatMap((effect) => (effect.kind === 'click' ? effect : []));
  }

  stops() {
    return this.effects.flatMap((effect) => (effect.kind === 'stop' ? effect : []));
  }

  async #frame() {
    const { ageMs: ageAt, look = (_, openMs) => plain(openMs === null ? 40 : 200) } = this.#options;
    const ageMs = ageAt?.(this.ms) ?? 0;
    const takenMs = this.ms - ageMs;
    this.#takenMs = takenMs;
    this.frameTimes.push(this.ms);
    for (const [at, script] of this.#scripts.entries()) if (script(this.ms).timer === 0) this.choices[at] = null;
    const crop = ({ x, y }: Rect) => {
      if (y === LAMPS_Y)
        return plain(this.#scripts[Math.floor(x / 100)](takenMs).lit?.includes('PBT'[(x % 100) / 30]) ? 250 : 40);
      if (this.#options.sideLook) return this.#options.sideLook(this.bets.length > 0, takenMs);
      const choice = this.choices[Math.floor(x / 100)];
      return look(takenMs, choice && takenMs >= choice.ms ? takenMs - choice.ms : null);
    };
    const readings = await this.bot.see({
      frame: { size: this.bot.size, crop },
      previous: null,
      state: this.state,
      ms: takenMs,
    });
    this.#step({ kind: 'frame', ms: this.ms, ageMs, readings });
  }

  #step(observation: Observation) {
    const { state, effects } = this.bot.step(this.state, observation);
    this.state = state;
    for (const effect of effects) {
      this.effects.push({ ...effect, ms: observation.ms });
      if (effect.kind === 'click') this.#pending.push(effect);
    }
  }

  #answerClicks() {
    for (let click = this.#pending.shift(); click; click = this.#pending.shift()) {
      this.ms += 10;
      const table = Math.floor(click.x / 100);
      const button = buttonAt(click);
      const nth = this.clicks().filter((each) => buttonAt(each) === button).length;
      const fate = this.ms > click.expiresMs ? 'expired' : (this.#options.fate?.(button, nth) ?? 'done');
      if (fate === 'done' || fate === 'silent') this.#land(table, button);
      if (fate !== 'silent') this.send({ kind: 'actionResult', id: click.id, status: fate === 'lost' ? 'done' : fate });
    }
  }

  #land(at: number, button: string) {
    const choice = this.choices[at];
    const answers = button === 'confirm' || button === 'cancel';
    this.landed.push({
      ms: this.ms,
      table: at + 1,
      button,
      timer: this.#scripts[at](this.ms).timer,
      blind: answers && !choice,
    });
    if (button === 'confirm' && choice) this.bets.push({ table: at + 1, side: choice.side });
    if (this.#options.sideLook && button !== 'chip') this.bets.push({ table: at + 1, side: button });
    else if (button !== 'chip') this.choices[at] = answers ? null : { side: button, ms: choice?.ms ?? this.ms };
  }
}

function buttonAt({ x, y }: { x: number; y: number }) {
  const hit = Object.entries({ ...BUTTONS, chip: CHIP }).find(
    ([, rect]) => rect.x + 10 === x % 100 && rect.y + 6 === y,
  );
  return hit?.[0] ?? 'nothing';
}
