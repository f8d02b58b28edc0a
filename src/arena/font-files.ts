import { createRequire } from 'node:module';
import { FONTS, type FontName } from './fonts.ts';

export function fontPath(font: FontName): string {
  return createRequire(import.meta.url).resolve(FONTS[font]);
}
