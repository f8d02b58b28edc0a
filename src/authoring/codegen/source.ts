import { USUAL_TIMEOUT_MS } from '../../api/script/definition.ts';
import { type Gesture, pointsOf } from '../../core/actions.ts';
import type { Point } from '../../core/geometry.ts';
import type { Image } from '../../core/image.ts';
import { HELD_MS } from '../../gate/play/person.ts';
import { LocatorList, literal } from './locator-list.ts';
import type { Plan, PlannedStep } from './plan.ts';
import { linesOf, type Statement, TIMES, withLoops } from './statements.ts';
import type { Target } from './target.ts';
import type { Pause } from './waits.ts';

/** Far enough to get somewhere, and less than most lists show at once. */
const [LEAST_SCROLL_PX, MOST_SCROLL_PX] = [100, 160];

/** How far a key moves a player depends on how long it is held, beyond an ordinary tap. */
const LEAST_STEERING_HOLD_MS = 120;

/** Clicks, which each look for their target first, keep up with slower taps. */
const LEAST_TAPS_A_SECOND = 2;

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

const pointCode = ({ x, y }: Point): string => objectOf({ x, y })[0];

export const interruptCode = (closer: string): string => `(game) => game.click(${literal(closer)})`;

/** Taps a second, or 0 if it is no run. */
const paceOf = ({ moments }: PlannedStep): number =>
  Math.max(
    ...moments.map(({ played }) => (played.isRun ? (1000 * played.moves.length) / (played.toMs - played.fromMs) : 0)),
  );

class Writer {
  readonly list = new LocatorList();
  readonly secrets: string[] = [];
  readonly #hasPopUps: boolean;
  /** The person's quickest taps, which the game is known to keep up with. */
  readonly #perSecond: number;

  constructor({ popUps, steps }: Plan) {
    this.#hasPopUps = popUps.length > 0;
    this.#perSecond = Math.round(Math.max(...steps.map(paceOf)));
  }

  quoted(target: Target): string {
    return `'${this.list.nameOf(target)}'`;
  }

  waitFor(pause: Pause): NonNullable<Statement['wait']> {
    if (pause === 'still') return { code: 'await game.waitForStill();', loose: 0 };
    if (typeof pause === 'number') return { code: `await game.sleep(${pause});`, loose: pause };
    return { code: `await game.waitFor(${this.quoted(pause)});` };
  }

  /** A run of optional steps that the same plays have is one block. */
  body(steps: PlannedStep[]): Statement[] {
    const statements: Statement[] = [];
    for (let at = 0, end = 1; at < steps.length; at = end++) {
      const { optional } = steps[at];
      while (optional && steps[end]?.optional?.plays === optional.plays) end++;
      statements.push(...(optional ? this.#optional(steps.slice(at, end)) : this.#step(steps[at])));
    }
    return withLoops(statements);
  }

  #optional(steps: PlannedStep[]): Statement[] {
    const [{ after, targets, optional }] = steps;
    const sign = typeof after === 'object' ? after : targets[0];
    // Nothing on screen says when it is due, so it is left to the replay to report.
    if (!sign) return [];
    const [own, unless] = [this.quoted(sign), optional?.unless];
    const test = unless
      ? `(await game.waitForFirst([${own}, ${this.quoted(unless)}])) === ${own}`
      : `await game.waitFor(${own}, { timeoutMs: ${optional?.withinMs} }).catch(() => null)`;
    const body = steps.flatMap((step, at) =>
      this.#step(at === 0 && step.after === sign ? { ...step, after: undefined } : step),
    );
    return [{ code: `if (${test})`, body: withLoops(body) }];
  }

  #step(step: PlannedStep): Statement[] {
    const { moments, after, doubts } = step;
    const [{ hover }, wait] = [moments[0], after === undefined ? undefined : this.waitFor(after)];
    const [method, ...args] = this.#call(step);
    const call = { code: `await game.${method}(${args.join(', ')});` };
    const taps = Math.max(...moments.map(({ played }) => (played.isRun ? played.moves.length : 0)));
    const isQuick = paceOf(step) >= LEAST_TAPS_A_SECOND && args.length === 1;
    const tap = { code: `await game.tap(${args[0]}, { times: ${TIMES}, perSecond: ${this.#perSecond} });` };
    const run = { times: taps, isRun: true, ...(isQuick ? tap : { body: [call] }) };
    const action = { ...(taps > 0 ? run : call), comments: doubts.map((doubt) => `Unsure: ${doubt}.`) };
    return hover ? [{ code: `await game.move(${pointCode(hover)});`, wait }, action] : [{ ...action, wait }];
  }

  #call({ moments, targets, until, goesAway }: PlannedStep): [method: string, ...args: string[]] {
    const { played } = moments.find((moment) => moment.played.isRun) ?? moments[0];
    const { gesture, turns = 1 } = played;
    const places = pointsOf(gesture).map((point, at) => (targets[at] ? this.quoted(targets[at]) : pointCode(point)));
    const { button, count, modifiers, holdMs } = gesture as Partial<Gesture & { kind: 'click' }>;
    const how = objectOf({
      button,
      count,
      modifiers,
      holdMs: (holdMs ?? 0) >= (played.steers ? LEAST_STEERING_HOLD_MS : HELD_MS) ? holdMs : undefined,
      goesAway: (goesAway && this.#hasPopUps) || undefined,
    });
    if (gesture.kind === 'type') return ['type', gesture.secret === undefined ? literal(gesture.text) : this.#secret()];
    if (gesture.kind === 'key') return ['press', literal(gesture.key), ...how];
    if (gesture.kind !== 'scroll') return [gesture.kind, ...places, ...how];
    const { dx = 0, dy } = gesture;
    if (!until) return ['scroll', ...places, ...objectOf({ dy, dx: dx || undefined, modifiers })];
    const length = Math.max(LEAST_SCROLL_PX, Math.min(MOST_SCROLL_PX, Math.round(Math.hypot(dx, dy) / turns)));
    const by = Math.abs(dx) > Math.abs(dy) ? { dx: Math.sign(dx) * length } : { dy: Math.sign(dy) * length };
    return ['scrollUntil', this.quoted(until), ...places, ...objectOf({ ...by, modifiers })];
  }

  #secret(): string {
    this.list.imports.add('secret');
    this.secrets.push(`GAME_PASSWORD${this.secrets.length > 0 ? `_${this.secrets.length + 1}` : ''}`);
    return `secret('${this.secrets.at(-1)}')`;
  }
}

/** The module's text, and the pictures that it names. */
export function sourceOf(plan: Plan, name: string): { code: string; pictures: Map<string, Image>; secrets: string[] } {
  const { steps, popUps, end } = plan;
  const writer = new Writer(plan);
  const { list, secrets } = writer;
  const [body, last] = [linesOf(writer.body(steps)), steps[steps.length - 1]];
  // Without a last wait, a run would end well even if its last press had done nothing.
  if (end) body.push(writer.waitFor(end).code);
  else if (last.goesAway && !last.optional)
    body.push(`await game.waitForGone(${writer.quoted(last.targets[0] as Target)});`);
  const interrupts = new Map(popUps.map(({ sign, closer }) => [list.nameOf(sign), interruptCode(list.nameOf(closer))]));
  const longestMs = Math.max(...steps.flatMap(({ moments }) => moments.map(({ sinceMs, heldMs }) => heldMs - sinceMs)));
  // At least twice the person's longest wait.
  const timeoutMs = USUAL_TIMEOUT_MS * Math.ceil((2 * longestMs) / USUAL_TIMEOUT_MS);
  const block = (key: string, entries: string[][]): string[] => [
    `  ${key}: {`,
    ...entries.map(([name, code]) => `    ${name}: ${code},`),
    '  },',
  ];
  const lines = [
    `import { ${['defineScript', ...[...list.imports].sort()].join(', ')} } from 'reelbot';`,
    '',
    'export default defineScript({',
    `  name: ${literal(name)},`,
    ...block(
      'locators',
      [...list.names].map((entry) => entry.toReversed()),
    ),
    ...(timeoutMs > USUAL_TIMEOUT_MS ? [`  timeoutMs: ${timeoutMs},`] : []),
    ...(interrupts.size > 0 ? block('interrupts', [...interrupts]) : []),
    '  async play(game) {',
    ...body.map((line) => `    ${line}`),
    '  },',
    '});',
  ];
  return { code: `${lines.join('\n')}\n`, pictures: list.pictures, secrets };
}
