import { join } from 'node:path';
import { InputError } from '../../core/errors.ts';
import { FONT_FILE, type Sample, saveFont, type TeachReport, teachFont } from '../../vision/digits/index.ts';

export interface Taught extends TeachReport {
  fontFile: string;
  /** Where the picture of what was learned with no labels is. */
  contactSheet?: string;
  warnings: string[];
}

interface Target {
  /** What to name if nothing can be learned. */
  source: string;
  fontDir: string;
  taughtFrom: string[];
}

/** Replaces the font, unless nothing was learned. */
export function teachAndSave(samples: Sample[], { source, fontDir, taughtFrom }: Target): Taught {
  const { font, report } = teachFont(samples);
  if (font.groups.length === 0) {
    const cause = `nothing could be learned (${report.untaught.map((one) => `${one.name}: ${one.reason}`).join('; ')})`;
    throw new InputError(source, cause, 'Check that each box holds one number, and that the labels belong to it.');
  }
  saveFont(fontDir, { ...font, taughtFrom: [...new Set(taughtFrom)].sort() });
  return { ...report, fontFile: join(fontDir, FONT_FILE), warnings: [] };
}
