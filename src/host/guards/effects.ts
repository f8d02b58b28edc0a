import { ACTION_KINDS, type Action, BUTTONS, isAction, pointsOf, type Taps } from '../../core/actions.ts';
import type { Effect } from '../../core/bot.ts';
import { formatSize, type Size } from '../../core/geometry.ts';
import { keyProblem, suggest } from '../../files/suggest.ts';
import { isValue } from './answers.ts';
import { BotRuleError, quote } from './rule-error.ts';
import { checkPlain } from './state.ts';

const EFFECT_KINDS = [...ACTION_KINDS, 'event', 'stop'];
const SEE_INPUT = 'See docs/input.md for the keys of each action.';

type Rule = [holds: (value: unknown) => boolean, wanted: string];

const NUMBER: Rule = [Number.isFinite, 'a number'];
const TEXT: Rule = [(value) => typeof value === 'string', 'text'];
const POINT: Rule = [(value) => typeof value === 'object' && value !== null, '{ x, y }'];
const optional = ([holds, wanted]: Rule): Rule => [(value) => value === undefined || holds(value), wanted];
const LENGTH = optional([(value) => Number.isFinite(value) && (value as number) >= 0, 'a number from 0 up']);
const TAPS: Rule = [
  (taps) => Number.isInteger((taps as Taps)?.times) && (taps as Taps).times > 0 && (taps as Taps).everyMs > 0,
  '{ times, everyMs }, both above 0',
];

const ANY_ACTION: Record<string, Rule> = {
  id: NUMBER,
  expiresMs: optional(NUMBER),
  label: optional(TEXT),
  holdMs: LENGTH,
  durationMs: LENGTH,
  count: LENGTH,
  button: optional([(value) => BUTTONS.includes(value as never), BUTTONS.join(' or ')]),
  modifiers: optional([(value) => Array.isArray(value) && value.every(TEXT[0]), 'a list of keys']),
};

const RULES: Record<Effect['kind'], Record<string, Rule>> = {
  click: { ...ANY_ACTION, x: NUMBER, y: NUMBER, taps: optional(TAPS) },
  move: { ...ANY_ACTION, x: NUMBER, y: NUMBER },
  scroll: { ...ANY_ACTION, x: NUMBER, y: NUMBER, dy: NUMBER, dx: optional(NUMBER) },
  drag: { ...ANY_ACTION, from: POINT, to: POINT },
  key: { ...ANY_ACTION, key: TEXT },
  keyDown: { ...ANY_ACTION, key: TEXT },
  keyUp: { ...ANY_ACTION, key: TEXT },
  type: { ...ANY_ACTION, text: TEXT, secret: optional(TEXT) },
  event: { name: TEXT, value: optional([isValue, 'text, a number or null']) },
  stop: { reason: optional(TEXT) },
};

function checkAction(action: Action, ms: number, size: Size, warn: (broken: BotRuleError) => void): void {
  const outside = pointsOf(action).find(({ x, y }) => !(x >= 0 && y >= 0 && x <= size.width && y <= size.height));
  if (outside) {
    const deed = `gives a ${action.kind} at ${outside.x},${outside.y}, outside the ${formatSize(size)} canvas`;
    throw new BotRuleError(deed, 'Give points in pixels of the profile\'s "size".');
  }
  // Live, these two are answered with the reason, and the run goes on.
  if (action.expiresMs < ms)
    warn(
      new BotRuleError(
        `gives an action at ${ms} ms that expired at ${action.expiresMs} ms`,
        'Count from now: `expiresMs: ms + 500`.',
      ),
    );
  const problem = 'key' in action && keyProblem(action.key);
  if (problem)
    warn(new BotRuleError(`gives a key that cannot be pressed: ${problem}`, 'See docs/input.md for the names.'));
}

export function checkEffects(effects: unknown, ms: number, size: Size, warn: (broken: BotRuleError) => void): void {
  if (!Array.isArray(effects)) throw new BotRuleError(`gives ${quote(effects)} as its effects`, 'Give a list of them.');
  for (const effect of effects as Effect[]) {
    if (!EFFECT_KINDS.includes(effect?.kind))
      throw new BotRuleError(
        `gives an effect of no known kind: ${quote(effect)}`,
        suggest(String(effect?.kind), EFFECT_KINDS),
      );
    for (const [key, [holds, wanted]] of Object.entries(RULES[effect.kind])) {
      const value = effect[key as keyof Effect];
      if (holds(value)) continue;
      const fault = value === undefined ? `no ${key}` : `${quote(value)} for ${key}`;
      throw new BotRuleError(
        `gives an effect with ${fault}: ${quote(effect)}`,
        `Give ${wanted}. ${isAction(effect) ? SEE_INPUT : ''}`.trim(),
      );
    }
    if (isAction(effect)) checkAction(effect, ms, size, warn);
    else if (effect.kind === 'event' && effect.data) checkPlain(effect.data, `the ${effect.name} event's data`);
  }
}
