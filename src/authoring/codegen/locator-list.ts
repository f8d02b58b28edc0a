import type { TextOptions } from '../../api/targets.ts';
import { type Image, samePixels } from '../../core/image.ts';
import type { Target } from './target.ts';

/** A string literal that holds any text as text. */
export function literal(text: string): string {
  const escaped = JSON.stringify(text)
    .slice(1, -1)
    .replace(/\\(.)|'/g, (all, after) => (after === '"' ? '"' : after ? all : "\\'"));
  return `'${escaped.replace(/[\p{Cf}\p{Zl}\p{Zp}]/gu, (mark) => `\\u{${mark.codePointAt(0)?.toString(16)}}`)}'`;
}

/** A name in plain letters, such as `newGame`. */
export function nameFor(phrase: string): string {
  const words = phrase
    .normalize('NFKD')
    .replace(/[\p{M}']/gu, '')
    .toLowerCase()
    .match(/[a-z]+/g) ?? ['words'];
  return words
    .slice(0, 3)
    .map((word, at) => (at === 0 ? word : word[0].toUpperCase() + word.slice(1)))
    .join('');
}

function textCode(phrase: string, options: TextOptions = {}): string {
  const given = Object.keys(options).map((key) => `${key}: true`);
  return `text(${literal(phrase)}${given.length > 0 ? `, { ${given.join(', ')} }` : ''})`;
}

/** What a script has already, and must not be given again. */
export interface Taken {
  name?(name: string): boolean;
  file?(file: string): boolean;
}

/** A script's locators as code, each made once, and the pictures that they name. */
export class LocatorList {
  readonly pictures = new Map<string, Image>();
  /** Each locator's name, by its code. */
  readonly names = new Map<string, string>();
  /** The functions that the code needs. */
  readonly imports = new Set<string>();
  readonly #taken: Taken;

  constructor(taken: Taken = {}) {
    this.#taken = taken;
  }

  /** A new picture's file is named after `stem`. */
  codeOf({ known, beside, nth, offset, or }: Target, stem = 'picture'): string {
    this.imports.add('phrase' in known ? 'text' : 'picture');
    if (beside) this.imports.add('text');
    return [
      'phrase' in known
        ? textCode(known.phrase, known.options)
        : `picture('${this.#fileOf(known.picture, stem)}'${known.exact ? ', { exact: true }' : ''})`,
      beside && `.beside(${textCode(beside.phrase)}${beside.side ? `, '${beside.side}'` : ''})`,
      nth !== undefined && `.nth(${nth})`,
      offset && `.offset(${offset.x}, ${offset.y})`,
      or && `.or(${this.codeOf(or, stem)})`,
    ]
      .filter(Boolean)
      .join('');
  }

  nameOf(target: Target): string {
    const [code, { known, beside }] = [this.codeOf(target), target];
    const stem =
      'phrase' in known
        ? nameFor([known.phrase, beside?.phrase].join(' '))
        : this.#fileOf(known.picture, 'picture').replace('.png', '');
    const isFree = (name: string): boolean =>
      ![...this.names.values()].includes(name) && !(name in Object.prototype) && !this.#taken.name?.(name);
    for (let count = 1; !this.names.has(code); count++) {
      const name = count === 1 ? stem : `${stem}_${count}`;
      if (isFree(name)) this.names.set(code, name);
    }
    return this.names.get(code) as string;
  }

  #fileOf(picture: Image, stem: string): string {
    const [known] = [...this.pictures].find(([, other]) => samePixels(other, picture)) ?? [];
    if (known) return known;
    let count = stem === 'picture' ? 1 : 2;
    while (this.pictures.has(`${stem}${count}.png`) || this.#taken.file?.(`${stem}${count}.png`)) count++;
    this.pictures.set(`${stem}${count}.png`, picture);
    return `${stem}${count}.png`;
  }
}
