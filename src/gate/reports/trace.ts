import { closeSync, openSync, writeFileSync } from 'node:fs';
import type { Observer, Step } from '../../core/loop.ts';
import { writingTo } from '../../files/disk-errors.ts';
import { valuesOf } from '../../recording/recorder.ts';

const BUFFER_CHARACTERS = 1 << 16;

function traceLine({ input, readings, effects }: Step, originMs: number): object {
  const { ms, kind, ...rest } = input;
  const ocr = Object.keys(readings ?? {}).filter((field) => readings?.[field].source === 'ocr');
  const others = effects.filter((effect) => effect.kind !== 'event' || effect.data);
  return {
    ms: Math.max(0, ms - originMs),
    ...(readings && { readings: valuesOf(readings) }),
    events: effects.flatMap((effect) => (effect.kind === 'event' ? { name: effect.name, value: effect.value } : [])),
    input: input.kind === 'frame' ? { kind, ageMs: input.ageMs } : { kind, ...rest },
    ...(ocr.length > 0 && { ocr }),
    ...(others.length > 0 && { effects: others }),
  };
}

/** One JSON line for each input, with nothing in it that depends on the machine or the moment. */
export class TraceFile {
  readonly #path: string;
  readonly #descriptor: number;
  #pending = '';

  constructor(path: string) {
    this.#path = path;
    this.#descriptor = openSync(path, 'w');
  }

  observer(originMs: number): Observer {
    return {
      onStep: (step) => {
        this.#pending += `${JSON.stringify(traceLine(step, originMs))}\n`;
        if (this.#pending.length > BUFFER_CHARACTERS) this.#flush();
      },
    };
  }

  close(): void {
    this.#flush();
    closeSync(this.#descriptor);
  }

  #flush(): void {
    writingTo(this.#path, () => writeFileSync(this.#descriptor, this.#pending));
    this.#pending = '';
  }
}
