import type { TablesProfile, TablesRules, TableView } from '../../../arena/index.ts';
import { type Patch, PatchFrame, patchOf } from '../../../core/frame.ts';
import { offsetRect, type Rect } from '../../../core/geometry.ts';
import type { Image } from '../../../core/image.ts';
import type { Random } from '../../../core/random.ts';
import type { Episode } from './episodes.ts';
import type { NumberBox, Pictures } from './pictures.ts';
import type { VideoButtons } from './video.ts';

/** A bot need not survive two misreads that bear each other out, so this many true sightings lie between any two. */
const TRUE_SIGHTINGS_BETWEEN = 2;
const HIGHEST = { timer: 25, blue: 99, red: 99, scoreboard: 40_000 };

/** A frame whose patches are exactly the watched regions, so that finding one takes no search. */
class RegionFrame extends PatchFrame {
  readonly #places: Map<number, number>;

  constructor(profile: TablesProfile, patches: Patch[], places: Map<number, number>) {
    super(profile.size, patches);
    this.#places = places;
  }

  override crop(region: Rect): Image | null {
    const patch = this.patches[this.#places.get(placeOf(region)) ?? -1];
    return patch?.rect.width === region.width && patch.rect.height === region.height
      ? patch.pixels()
      : super.crop(region);
  }
}

const placeOf = ({ x, y }: Rect): number => y * 16_384 + x;

/** Builds the frames that the bot sees: the truth, less the boxes that are unread or misread. */
export class Screen {
  readonly #game: TablesRules;
  readonly #profile: TablesProfile;
  readonly #pictures: Pictures;
  readonly #random: Random;
  readonly #video: VideoButtons | null;
  /** The timer, blue, red and confirm rectangles of each table in turn, and then the scoreboard. */
  readonly #rects: Rect[];
  readonly #places: Map<number, number>;
  readonly #trueSightings: number[];

  constructor(
    game: TablesRules,
    profile: TablesProfile,
    pictures: Pictures,
    random: Random,
    video: VideoButtons | null,
  ) {
    const { timer, blue, red, buttons } = profile.layout;
    const boxes = profile.tables.flatMap((origin) =>
      [timer, blue, red, buttons.confirm as Rect].map((rect) => offsetRect(rect, origin)),
    );
    this.#game = game;
    this.#profile = profile;
    this.#pictures = pictures;
    this.#random = random;
    this.#video = video;
    this.#rects = [...boxes, profile.scoreboard];
    this.#places = new Map(this.#rects.map((rect, at) => [placeOf(rect), at]));
    this.#trueSightings = this.#rects.map(() => 0);
  }

  /** `misreadChance` is for each box. */
  frame(ms: number, episodes: Episode[], misreadChance: number): PatchFrame {
    const { tables, score } = this.#game.viewAt(ms);
    const images: Image[] = [];
    for (const view of tables) this.#showTable(images, view, ms, episodes, misreadChance);
    const scoreHidden = isUnread(episodes, 'scoreboard', null);
    const misread = this.#misreads(images.length, !scoreHidden, misreadChance);
    images.push(this.#number('scoreboard', score, scoreHidden, misread));
    return new RegionFrame(
      this.#profile,
      images.map((image, at) => patchOf(this.#rects[at], image)),
      this.#places,
    );
  }

  #showTable(images: Image[], view: TableView, ms: number, episodes: Episode[], chance: number): void {
    const at = images.length;
    const timerHidden = isUnread(episodes, 'timer', view.table);
    const timerMisread = this.#misreads(at, !timerHidden && !view.cover, chance);
    const plainTimer = !timerHidden && !timerMisread;
    images.push(
      plainTimer
        ? this.#pictures.timer(view.timer, view.cover)
        : this.#number('timer', view.timer, timerHidden, timerMisread),
    );

    const [blueHidden, redHidden] = [isUnread(episodes, 'blue', view.table), isUnread(episodes, 'red', view.table)];
    const readable = !blueHidden && !redHidden && view.blue !== null && view.red !== null;
    const side = this.#misreads(at + 1, readable, chance) ? this.#random.pick(['blue', 'red']) : null;
    images.push(this.#number('blue', view.blue, blueHidden, side === 'blue'));
    images.push(this.#number('red', view.red, redHidden, side === 'red'));
    const showsButton = (view.choice !== null) !== this.#misreads(at + 3, true, chance);
    images.push(this.#video?.crop(this.#rects[at + 3], ms, showsButton) ?? this.#pictures.confirm(showsButton));
  }

  #misreads(at: number, readable: boolean, chance: number): boolean {
    const strikes = chance > 0 && this.#trueSightings[at] >= TRUE_SIGHTINGS_BETWEEN && this.#random.chance(chance);
    this.#trueSightings[at] = strikes ? 0 : this.#trueSightings[at] + Number(readable);
    return strikes;
  }

  #number(box: NumberBox, value: number | null, hidden: boolean, misread: boolean): Image {
    if (!misread) return hidden ? this.#pictures.blank(box) : this.#pictures.number(box, value);
    // The likeliest to fool a bot are the neighbours of the truth, a 0 and the start of a round.
    const [truth, unit] = [value ?? 0, box === 'scoreboard' ? 100 : 1];
    const anything = unit * this.#random.integer(0, HIGHEST[box] / unit);
    const wrong = this.#random.pick([truth + unit, truth - unit, 0, 15 * unit, anything, null]);
    return wrong === null ? this.#pictures.blank(box) : this.#pictures.number(box, Math.max(0, wrong));
  }
}

function isUnread(episodes: Episode[], box: NumberBox, table: number | null): boolean {
  return episodes.some(
    (episode) => episode.kind === 'unread' && episode.box === box && (table ?? episode.table) === episode.table,
  );
}
