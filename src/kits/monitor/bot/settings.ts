import { type LandmarkPlace, landmarkArea, type Rect, rectSchema, type Settings, z } from '../../../api/index.ts';
import { screenOf, TEMPLATE_NAME } from './screens.ts';
import { statsSchema } from './stats/fields.ts';

/** Of the canvas's longer side. */
const DEFAULT_MARGIN_SHARE = 0.03;
/** Scaling a region reads a few pixels past its edge. */
const SCALING_REACH = 8;

const share = z.number().min(0).max(1);
const side = z.int().min(1).max(16_384);
const name = z.string().regex(TEMPLATE_NAME, 'Use letters, digits, _ and -, in up to four parts with dots between.');
const milliseconds = z.int().min(1);
const taughtFrom = z.array(z.string()).default([]);

const template = z.strictObject({
  /** The default is `templates/NAME.png`. */
  file: z.string().optional(),
  /** In pixels of `sourceSize`. Without it the whole frame is searched. */
  region: rectSchema.optional(),
  /** The size of the screen that it was cut from. The default is the profile's. */
  sourceSize: z.strictObject({ width: side, height: side }).optional(),
  threshold: share.default(0.75),
  tolerance: z.number().min(0.1).max(100).default(1),
  description: z.string().default(''),
  taughtFrom,
});

export const settingsKeys = {
  templates: z.record(name, template).default({}),
  /** Hue histograms of whole screens, by state. */
  colours: z.record(name, z.strictObject({ examples: z.array(z.base64()), taughtFrom })).default({}),
  margin: z.int().min(0).max(16_384).optional(),
  endingLead: share.default(0.05),
  colourLikeness: share.default(0.9),
  stats: statsSchema.optional(),
  intervalMs: milliseconds.default(100),
  confirmFrames: z.int().min(1).default(3),
  unknownFrames: z.int().min(1).default(30),
  maxGameMs: milliseconds.default(30 * 60_000),
  stuckAfterMs: milliseconds.default(2 * 60_000),
  crashAfterMs: milliseconds.default(15_000),
  /** Where activity is looked for. The default is the whole canvas. */
  activityRegion: rectSchema.optional(),
  /** The share of that region's cells that must change to count as activity. Two cells, by default. */
  leastActivity: share.default(0.003),
  stopAfterGames: z.int().min(1).optional(),
};

export const POLICY_KEYS: string[] = ['description', 'maxGameMs', 'stuckAfterMs', 'crashAfterMs', 'stopAfterGames'];

export type MonitorSettings = Settings<typeof settingsKeys>;

/** A template's entry, with every default worked out. */
export interface TemplateEntry extends LandmarkPlace {
  name: string;
  screen: string;
  file: string;
  threshold: number;
  tolerance: number;
  description: string;
  /** Where it is sought, in pixels of the profile's size. */
  area: Rect;
  /** What must be captured to search there. */
  watched: Rect;
}

export function defaultTemplateFile(templateName: string): string {
  return `templates/${templateName}.png`;
}

export function templateEntries({ templates, size, margin }: MonitorSettings): TemplateEntry[] {
  const marginPx = margin ?? Math.round(DEFAULT_MARGIN_SHARE * Math.max(size.width, size.height));
  return Object.keys(templates)
    .sort()
    .map((key) => {
      const { file = defaultTemplateFile(key), sourceSize = size, region, ...rest } = templates[key];
      const { threshold, tolerance, description } = rest;
      const area = landmarkArea({ region, sourceSize }, size, marginPx);
      const watched = landmarkArea({ region, sourceSize }, size, marginPx + SCALING_REACH);
      return {
        watched,
        name: key,
        screen: screenOf(key),
        file,
        region,
        sourceSize,
        threshold,
        tolerance,
        description,
        area,
      };
    });
}
