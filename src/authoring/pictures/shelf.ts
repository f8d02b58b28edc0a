import type { Rect, Size } from '../../core/geometry.ts';
import type { Still } from './still.ts';

export interface CaptureOptions {
  /** In the still's own pixels. The default is all of it. */
  region?: Rect;
  threshold?: number;
  description?: string;
  /** Search the whole frame for it. */
  anywhere?: boolean;
  /** More stills of the same screen. What differs in them is erased from the template. */
  also?: Still[];
}

export interface Captured {
  name: string;
  path: string;
  region: Rect;
  sourceSize: Size;
  replaced: boolean;
  /** A copy of the picture that it replaced. */
  earlier: string | null;
  warnings: string[];
}

export interface ListedPicture {
  name: string;
  file: string;
  /** The keys of the profile that name it. Empty if none do. */
  keys: string[];
  region?: Rect;
  sourceSize?: Size;
  threshold?: number;
  description?: string;
}

export interface ShelfCheck {
  passed: boolean;
  /** `problem` is null for a picture that can be used. */
  templates: { name: string; file: string; problem: string | null }[];
  warnings: string[];
}

/** The pictures of one profile. */
export interface Shelf {
  /** The names that its bot knows. */
  names: string[];
  /** Where a picture of this name would be kept, from the profile's folder. */
  fileFor(name: string): string;
  capture(name: string, still: Still, options: CaptureOptions): Promise<Captured>;
  list(): ListedPicture[];
  verify(): Promise<ShelfCheck>;
}
