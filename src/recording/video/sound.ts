import { spawn } from 'node:child_process';
import { resolve } from 'node:path';
import type { SignalInput } from '../../core/bot.ts';
import { bandLevels, SOUND_INTERVAL_MS, SOUND_WINDOW } from '../../core/sound.ts';
import { findFfmpeg } from '../ffmpeg.ts';
import { exactReader } from './output.ts';
import type { VideoFacts } from './probe.ts';

const SAMPLE_RATE = 48_000;
const STEP_SAMPLES = (SAMPLE_RATE * SOUND_INTERVAL_MS) / 1000;

/** A video's first sound track, as the `audio` inputs that a live run would have had. A silent film gives none. */
export class VideoSound {
  readonly #fill: (target: Uint8Array) => Promise<boolean>;
  readonly #stop: () => void;
  readonly #samples = new Float32Array(STEP_SAMPLES);
  /** Where in the file the first frame lies. */
  readonly #startMs: number;
  #readMs = 0;
  #ended = false;

  constructor(path: string, { firstUs, startUs }: VideoFacts) {
    this.#startMs = Math.round((firstUs - startUs) / 1000);
    const flags = [
      ...['-nostdin', '-loglevel', 'quiet', '-protocol_whitelist', 'file', '-i', `file:${resolve(path)}`],
      // A late start and any gap are filled with silence, so that a sample's number gives its time.
      ...['-map', '0:a:0', '-af', `aresample=${SAMPLE_RATE}:async=1:first_pts=0`, '-ac', '1', '-f', 'f32le', 'pipe:1'],
    ];
    const child = spawn(findFfmpeg(), flags, { stdio: ['ignore', 'pipe', 'ignore'] });
    this.#fill = exactReader(child.stdout);
    this.#stop = () => {
      child.kill('SIGKILL');
      child.stdout.destroy();
    };
  }

  /** The inputs up to a frame's time. */
  async *until(frameMs: number): AsyncGenerator<SignalInput> {
    const startMs = this.#startMs;
    while (!this.#ended && this.#readMs + SOUND_INTERVAL_MS - startMs <= frameMs) {
      this.#ended = !(await this.#fill(new Uint8Array(this.#samples.buffer)));
      this.#readMs += SOUND_INTERVAL_MS;
      const ms = this.#readMs - startMs;
      if (this.#ended || ms <= 0) continue;
      yield { kind: 'audio', ms, levels: bandLevels(this.#samples.subarray(-SOUND_WINDOW), SAMPLE_RATE) };
    }
  }

  close(): void {
    this.#stop();
  }
}
