import type { TextOptions } from '../../api/targets.ts';
import { type Gesture, pointsOf } from '../../core/actions.ts';
import type { Point } from '../../core/geometry.ts';
import { type Image, samePixels } from '../../core/image.ts';
import { HELD_MS } from '../../gate/play/person.ts';
import type { Plan, PlannedStep } from './plan.ts';
import type { Target } from './target.ts';

/** Far enough to get somewhere, and less than most lists show at once. */
const [LEAST_SCROLL_PX, MOST_SCROLL_PX] = [100, 160];

/** How far a key moves a player depends on how long it is held, beyond an ordinary tap. */
const LEAST_STEERING_HOLD_MS = 120;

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

/** The script's locators, each made once. */
class LocatorList {
  readonly pictures = new Map<string, Image>();
  readonly secrets: string[] = [];
  readonly #names = new Map<string, string>();

  nextSecret(): string {
    this.secrets.push(`GAME_PASSWORD${this.secrets.length > 0 ? `_${this.secrets.length + 1}` : ''}`);
    return `secret('${this.secrets.at(-1)}')`;
  }

  nameOf({ known, nth, offset }: Target): string {
    const start =
      'phrase' in known ? textCode(known.phrase, known.options) : `picture('${this.#fileOf(known.picture)}')`;
    const code =
      start + (nth === undefined ? '' : `.nth(${nth})`) + (offset ? `.offset(${offset.x}, ${offset.y})` : '');
    const stem = 'phrase' in known ? nameFor(known.phrase) : this.#fileOf(known.picture).replace('.png', '');
    const isFree = (name: string): boolean => ![...this.#names.values()].includes(name) && !(name in Object.prototype);
    for (let count = 1; !this.#names.has(code); count++) {
      const name = count === 1 ? stem : `${stem}_${count}`;
      if (isFree(name)) this.#names.set(code, name);
    }
    return `'${this.#names.get(code)}'`;
  }

  get lines(): string[] {
    return [...this.#names].map(([code, name]) => `    ${name}: ${code},`);
  }

  get imports(): string[] {
    const used = [...this.#names.keys(), ...this.secrets.map(() => 'secret')];
    return ['picture', 'secret', 'text'].filter((kind) => used.some((code) => code.startsWith(kind)));
  }

  #fileOf(picture: Image): string {
    const file =
      [...this.pictures].find(([, other]) => samePixels(other, picture))?.[0] ?? `picture${this.pictures.size + 1}.png`;
    this.pictures.set(file, picture);
    return file;
  }
}

function objectOf(keys: Record<string, unknown>): string[] {
  const show = (value: unknown): string =>
    Array.isArray(value)
      ? `[${value.map(show).join(', ')}]`
      : typeof value === 'string'
        ? literal(value)
        : String(value);
  const given = Object.entries(keys).filter(([, value]) => value !== undefined);
  return given.length === 0 ? [] : [`{ ${given.map(([key, value]) => `${key}: ${show(value)}`).join(', ')} }`];
}

function callOf({ played, targets, until }: PlannedStep, list: LocatorList): [method: string, ...args: string[]] {
  const { gesture, turns = 1 } = played;
  const placeOf = ({ x, y }: Point, at: number): string =>
    targets[at] ? list.nameOf(targets[at]) : objectOf({ x, y })[0];
  const places = pointsOf(gesture).map(placeOf);
  const { button, count, modifiers, holdMs } = gesture as Partial<Gesture & { kind: 'click' }>;
  const how = objectOf({
    button,
    count,
    modifiers,
    holdMs: (holdMs ?? 0) >= (played.steers ? LEAST_STEERING_HOLD_MS : HELD_MS) ? holdMs : undefined,
  });
  if (gesture.kind === 'type')
    return ['type', gesture.secret === undefined ? literal(gesture.text) : list.nextSecret()];
  if (gesture.kind === 'key') return ['press', literal(gesture.key), ...how];
  if (gesture.kind !== 'scroll') return [gesture.kind, ...places, ...how];
  const { dx = 0, dy } = gesture;
  if (!until) return ['scroll', ...places, ...objectOf({ dy, dx: dx || undefined, modifiers })];
  const length = Math.max(LEAST_SCROLL_PX, Math.min(MOST_SCROLL_PX, Math.round(Math.hypot(dx, dy) / turns)));
  const by = Math.abs(dx) > Math.abs(dy) ? { dx: Math.sign(dx) * length } : { dy: Math.sign(dy) * length };
  return ['scrollUntil', list.nameOf(until), ...places, ...objectOf({ ...by, modifiers })];
}

/** The module's text, and the pictures that it names. */
export function sourceOf(
  { steps, end }: Plan,
  name: string,
): { code: string; pictures: Map<string, Image>; secrets: string[] } {
  const list = new LocatorList();
  const waitFor = (sign: Target | 'still'): string =>
    sign === 'still' ? 'await game.waitForStill();' : `await game.waitFor(${list.nameOf(sign)});`;
  const body = steps.flatMap((step) => {
    const wait = step.after ? [waitFor(step.after)] : [];
    const [method, ...args] = callOf(step, list);
    const loop = step.played.isRun ? `for (let tap = 0; tap < ${step.played.moves.length}; tap++) ` : '';
    return [
      ...wait,
      ...step.doubts.map((doubt) => `// Unsure: ${doubt}.`),
      `${loop}await game.${method}(${args.join(', ')});`,
    ];
  });
  if (end) body.push(waitFor(end));
  const lines = [
    `import { ${['defineScript', ...list.imports].join(', ')} } from 'reelbot';`,
    '',
    'export default defineScript({',
    `  name: ${literal(name)},`,
    '  locators: {',
    ...list.lines,
    '  },',
    '  async play(game) {',
    ...body.map((line) => `    ${line}`),
    '  },',
    '});',
  ];
  return { code: `${lines.join('\n')}\n`, pictures: list.pictures, secrets: list.secrets };
}
