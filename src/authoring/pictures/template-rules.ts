import type { Rect, Size } from '../../core/geometry.ts';
import type { Image } from '../../core/image.ts';
import type { BotKit } from '../../host/kits.ts';
import type { ProfileEdit } from '../../profile/edit.ts';
import type { ProfileFile } from '../../profile/profile.ts';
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

export interface ListedTemplate {
  name: string;
  file: string;
  /** The keys of the profile that name it. Empty if none do. */
  keys: string[];
  region?: Rect;
  sourceSize?: Size;
  threshold?: number;
  description?: string;
}

/** A template that has been cut, and is yet to be written. */
export interface CutTemplate {
  name: string;
  picture: Image;
  profile: ProfileFile;
  warnings: string[];
  /** What the profile is to say of it, given the ids of the footage that it was cut from. */
  edits(footage: string[]): ProfileEdit[];
}

/** How one kind of bot names its templates, cuts them and lists them in its profile. The store does the rest. */
export interface TemplateRules {
  /** The names that the bot knows. */
  names: string[];
  /** Where a template of this name is kept, from the profile's folder. */
  fileFor(name: string): string;
  cut(name: string, still: Still, options: CaptureOptions): Promise<CutTemplate>;
  list(): ListedTemplate[];
  /** For a bot that asks more of its templates than that they open. It gets those that do, by name. */
  check?(pictures: Map<string, Image>): { problems: Map<string, string>; warnings: string[] };
}

export interface KitWithTemplates extends BotKit {
  /** In place of the plain rules. Cutting by them also makes the profile, if the folder has none. */
  templateRules?(dir: string): Promise<TemplateRules>;
}
