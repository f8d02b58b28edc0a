import type { Rect } from '../../core/geometry.ts';
import type { Image } from '../../core/image.ts';
import type { Criteria } from './options.ts';
import type { Template } from './template.ts';

export interface Query extends Criteria {
  template: Template;
  image: Image;
  /** Inside the image. */
  area: Rect;
  /** Every match is wanted, and not only the best. */
  all: boolean;
  /** No sizes were asked for, so one a little off the template's own will do. */
  mayPulse: boolean;
}
