import type { Image } from '../../../core/image.ts';

export interface Sample {
  field: string;
  image: Image;
  /** Null when nothing readable is there. */
  text: string | null;
  /** Names the fields known to share one font and box. The default is the field. */
  group?: string;
  /** Where the crop came from, for reports. */
  where?: string;
  /** Shared by the crops that one row of labels gave. */
  row?: string;
}
