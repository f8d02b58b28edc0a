/** What teaching learns. Lengths are in strip pixels, where a digit is 16 high, unless they say otherwise. */
export interface Font {
  /** The ids of the recordings that it was taught from. */
  taughtFrom: string[];
  groups: FontGroup[];
}

/** Fields that share one typeface and box. */
export interface FontGroup {
  name: string;
  /** Most groups have one. A timer that turns red for its last seconds may need a second. */
  looks: FontVariant[];
}

/** Where the digits sit in a box, in the box's own pixels. */
export interface Pose {
  boxHeight: number;
  /** Whether a taller box holds taller digits, or only more margin. */
  growsWithBox: boolean;
  digitHeight: number;
  /** From the middle of the box down to the middle of the digits. */
  drop: number;
  /** 1 for digits of ordinary width. */
  aspect: number;
  /** Pixels of lean to the right for each pixel of height. */
  slant: number;
}

/** The weights of 1, r, g, b, rr, gg, bb, rg, gb and br that make ink bright. */
export type ColourMix = number[];

/** No one mix suits a number that is partly lighter than its ground and partly darker. */
export type Ink = ColourMix | 'light and dark';

/** A `generic` glyph stands in for one never seen. It can stop a reading, and never makes one. */
export type Origin = 'taught' | 'shared' | 'generic';

export interface Template {
  /** Columns of 10 cells of 8 edge directions, two pixels apart. */
  cells: Uint8Array;
}

/** Where a mark stands that comes with every number, such as a currency sign or a unit. */
export interface Affix {
  /** From the nearer end of the digits to its middle. Negative before them. */
  offset: number;
  /** Whether its absence means that the end of the number is hidden. */
  required: boolean;
}

export interface Glyph extends Template {
  /** Empty for a mark that labels leave out, such as a unit or a sliver of border. */
  char: string;
  origin: Origin;
  advance: number;
  /** A fit below this is no sign of the glyph at all. */
  floor: number;
  /** A fit below this is not trusted. */
  leastFit: number;
  affix?: Affix;
}

/** How a letter that resembles a digit would look in this font. It can only stop a reading. */
export interface Lookalike extends Template {
  digit: string;
  letter: string;
}

export type Side = 'left' | 'centre' | 'right';

/** An edge or the middle of the number, that stays in one place. `at` is measured from the same side of the box. */
export interface Anchor {
  side: Side;
  at: number;
  slack: number;
}

export interface NumberLayout {
  /** One of these must hold. With none, the number may be anywhere. */
  anchors: Anchor[];
  /** How far two neighbours may be from their usual distance. */
  spacingSlack: number;
  /** The most characters that teaching saw. A longer number may end in a sliver of something, so it must fit well. */
  longest?: number;
  /** How much more room than its advance a 1 may have on each side. */
  onePadding?: number;
  /** What follows the whole number, with digits as 0: '', ':00', '.00', '.0a' with a suffix, or '/0'. */
  tails: string[];
  /** The room that a thousands separator takes, or null if none was seen. */
  separator: number | null;
  /** How far below the digits a thousands separator and a decimal point may end, which tells a comma from a point. */
  depths?: Record<'separator' | 'point', [least: number, most: number]>;
}

/** What lies beside the number when nothing is wrong. Edge strengths are relative to the digits' own. */
export interface Surround {
  /** Red, green and blue of each colour seen. */
  colours: number[];
  colourSlack: number;
  /** The strongest edges expected in each column of the box. */
  edgesInBox: number[];
  /** The same for marks that travel with the number, by distance from its ends. */
  edgesBefore: number[];
  edgesAfter: number[];
  /** The strongest level bar expected at each distance before the number. A stronger one may be a minus. */
  barsBefore: number[];
  /** The strongest step in colour expected down the whole height of each column of the box. With none, any is. */
  seams: number[];
}

export interface FontVariant {
  pose: Pose;
  ink: Ink;
  glyphs: Glyph[];
  lookalikes: Lookalike[];
  /** A reading that fits worse than this is tried at other sizes too. */
  usualFit: number;
  /** Whether teaching saw the digits at several sizes. */
  resizes: boolean;
  /** Whether it saw them in colours that `ink` does not bring out. */
  recolours?: boolean;
  /** What a digit that stands alone must also meet. */
  loneDigit?: { leastFit: number; worstPatch: number };
  leastContrast: number;
  /** How far above and below their usual line to scan for digits: 0, 2 or 4. */
  reach: number;
  layout: NumberLayout;
  surround: Surround;
}
