import type { Rect, Size } from '../core/geometry.ts';

export interface ImportOptions {
  out: string;
  labels?: string;
  /** The rate of an image folder, or the most frames a second to keep of a video. */
  fps?: number;
  /** Keeps a video's own stream, with an index. */
  compact?: boolean;
  force?: boolean;
  /** The profile to name in the manifest. */
  profile?: string;
  /** Regions to keep exact if the rest has to be stored as JPEG. */
  watched?: (size: Size) => Rect[];
  onProgress?(frameCount: number, progress: number | undefined): void;
  onWarning?(message: string): void;
  /** Is told the size of a large import, before it is written. */
  onEstimate?(bytes: number): void;
}
