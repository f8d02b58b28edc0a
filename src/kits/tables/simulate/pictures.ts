import { createRenderer, profileFor, type Renderer, TablesGame, type TableView } from '../../../arena/index.ts';
import { offsetRect, type Rect } from '../../../core/geometry.ts';
import { createImage, type Image } from '../../../core/image.ts';

/** Nothing moves behind this skin's boxes, so one crop of a value serves for every time that it is shown. */
export const STILL_SKIN = 'flat';

export type NumberBox = 'timer' | 'blue' | 'red' | 'scoreboard';
type Scene = Partial<TableView> & { score?: number };

/** A game that shows whatever it is told to. */
export class PosedGame extends TablesGame {
  pose: Scene = {};

  override viewAt(ms: number): { tables: TableView[]; score: number } {
    const { tables, score } = super.viewAt(ms);
    return { tables: tables.map((table) => ({ ...table, ...this.pose })), score: this.pose.score ?? score };
  }
}

/** Crops from the arena's own renderer. Each is drawn once, and is the same object ever after. */
export class Pictures {
  readonly #game: PosedGame;
  readonly #renderer: Renderer;
  readonly #rects: Record<NumberBox | 'confirm', Rect>;
  readonly #crops = new Map<string, Map<string | number | null, Image>>();

  private constructor(game: PosedGame, renderer: Renderer) {
    const { tables, layout, scoreboard } = profileFor({ skin: STILL_SKIN });
    const [timer, blue, red, confirm] = [layout.timer, layout.blue, layout.red, layout.buttons.confirm as Rect].map(
      (rect) => offsetRect(rect, tables[0]),
    );
    this.#game = game;
    this.#renderer = renderer;
    this.#rects = { timer, blue, red, confirm, scoreboard };
  }

  static async open(): Promise<Pictures> {
    const game = new PosedGame({ skin: STILL_SKIN, tables: 1 });
    return new Pictures(game, await createRenderer(game));
  }

  /** Null is an empty box. */
  number(box: NumberBox, value: number | null): Image {
    return this.#cached(box, value) ?? this.#draw(box, value, { [box === 'scoreboard' ? 'score' : box]: value });
  }

  timer(timer: number, cover: TableView['cover']): Image {
    if (!cover) return this.number('timer', timer);
    const key = `${timer} ${cover}`;
    return this.#cached('timer', key) ?? this.#draw('timer', key, { timer, cover });
  }

  confirm(shown: boolean): Image {
    const choice = shown ? 'blue' : null;
    return this.#cached('confirm', choice) ?? this.#draw('confirm', choice, { choice });
  }

  /** A box with nothing painted in it. */
  blank(box: NumberBox): Image {
    return this.#cached(box, 'blank') ?? this.#keep(box, 'blank', createImage(this.#rects[box]));
  }

  #cached(box: string, key: string | number | null): Image | undefined {
    return this.#crops.get(box)?.get(key);
  }

  #draw(box: NumberBox | 'confirm', key: string | number | null, pose: Scene): Image {
    this.#game.pose = pose;
    return this.#keep(box, key, this.#renderer.region(0, this.#rects[box]));
  }

  #keep(box: string, key: string | number | null, image: Image): Image {
    this.#crops.set(box, (this.#crops.get(box) ?? new Map()).set(key, image));
    return image;
  }
}
