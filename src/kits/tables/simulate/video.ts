import { createRenderer, type Renderer } from '../../../arena/index.ts';
import type { Rect } from '../../../core/geometry.ts';
import type { Image } from '../../../core/image.ts';
import { PosedGame } from './pictures.ts';

const VIDEO_SKIN = 'glass';
const FRAME_MS = 100;
const LOOP_FRAMES = 300;

/** Confirm rectangles on the arena's video. It loops with a cut, so that each crop is drawn only once. */
export class VideoButtons {
  readonly #game: PosedGame;
  readonly #renderer: Renderer;
  readonly #crops = new Map<string, Image>();

  private constructor(game: PosedGame, renderer: Renderer) {
    this.#game = game;
    this.#renderer = renderer;
  }

  static async open(): Promise<VideoButtons> {
    const game = new PosedGame({ skin: VIDEO_SKIN });
    return new VideoButtons(game, await createRenderer(game));
  }

  crop(rect: Rect, ms: number, shown: boolean): Image {
    const frame = Math.floor(ms / FRAME_MS) % LOOP_FRAMES;
    const key = `${rect.x},${rect.y} ${frame} ${shown}`;
    if (!this.#crops.has(key)) {
      this.#game.pose = { choice: shown ? 'blue' : null };
      this.#crops.set(key, this.#renderer.region(frame * FRAME_MS, rect));
    }
    return this.#crops.get(key) as Image;
  }
}
