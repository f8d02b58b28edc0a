import { fileURLToPath } from 'node:url';
import { packageFile } from '../core/package-file.ts';
import type { FontName } from './fonts.ts';

/** The build copies each face out of its package, which is far larger. */
export function fontPath(font: FontName): string {
  return fileURLToPath(packageFile(`dist/fonts/${font}.woff2`));
}
