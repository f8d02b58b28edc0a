import { isAction } from '../../core/actions.ts';
import type { Input } from '../../core/bot.ts';
import type { Observer, Step } from '../../core/loop.ts';
import type { Entry, Recording } from '../../recording/recording.ts';
import type { PlayWorld } from './play-world.ts';

/**
 * A play skips and holds frames, while labels, traces and the UI go by the recording's own. So observers are shown each
 * recorded frame once and at its time, with whatever the script did while that frame was on show.
 */
export class OnRecordingClock implements Observer {
  readonly #world: PlayWorld;
  readonly #observers: Observer[];
  readonly #entries: Generator<Entry>;
  #frame = -1;
  #ms: number;
  #last: Step | undefined;

  constructor(recording: Recording, world: PlayWorld, observers: Observer[]) {
    this.#world = world;
    this.#observers = observers;
    this.#entries = recording.entries();
    this.#ms = recording.originMs;
  }

  async onStep(step: Step): Promise<void> {
    const { shown, isFresh } = this.#world;
    const isOwnFrame = isFresh && step.input.kind === 'frame';
    await this.#catchUp(shown, isOwnFrame ? step : undefined, this.#last ?? step);
    this.#last = step;
    if (isOwnFrame) return;
    const ms = this.#ms;
    if (step.input.kind !== 'frame') await this.#tell(step, { ...step.input, ms });
    else if (step.effects.length > 0) await this.#tell({ ...step, readings: null }, { kind: 'tick', ms });
  }

  /** Shows the frames that the script never came to. */
  async finish(): Promise<void> {
    if (this.#last) await this.#catchUp(Number.POSITIVE_INFINITY, undefined, this.#last);
  }

  close(): void {
    this.#entries.return(undefined);
  }

  /** `own` is the step that the script made of that last frame. */
  async #catchUp(frame: number, own: Step | undefined, before: Step): Promise<void> {
    const idle = { ...before, readings: null, effects: [], tookMs: 0 };
    while (this.#frame < frame) {
      const { value: entry } = this.#entries.next();
      if (!entry) return;
      if (entry.kind !== 'input') continue;
      const { input } = entry;
      if (input.kind !== 'frame') {
        if (input.kind.startsWith('user')) await this.#tell(idle, input);
        continue;
      }
      const { ms, ageMs, stored } = input;
      if (++this.#frame === frame && own?.input.kind === 'frame') await this.#tell(own, { ...own.input, ms, ageMs });
      else await this.#tell({ ...idle, readings: {} }, { kind: 'frame', ms, ageMs, frame: await stored.load() });
    }
  }

  async #tell(step: Step, input: Input): Promise<void> {
    this.#ms = input.ms;
    const effects = step.effects.map((effect) =>
      isAction(effect) ? { ...effect, expiresMs: effect.expiresMs + input.ms - step.input.ms } : effect,
    );
    for (const observer of this.#observers) await observer.onInput?.(input);
    for (const observer of this.#observers) await observer.onStep?.({ ...step, input, effects });
  }
}
