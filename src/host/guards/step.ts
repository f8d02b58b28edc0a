import type { BotDefinition } from '../../api/definition.ts';
import { isAction } from '../../core/actions.ts';
import type { Bot, Observation, Transition } from '../../core/bot.ts';
import { checkEffects } from './effects.ts';
import { BotRuleError, quote, unrepeatable } from './rule-error.ts';
import { STATE_LIMIT_BYTES, StateGrowth, sealState } from './state.ts';

/** A state up to this size is checked in depth at every step. */
const SMALL_STATE_BYTES = 2000;
/** A larger one waits a step for each so many bytes, which keeps the cost of a step flat. */
const CHECKED_BYTES_A_STEP = 40;
const LONGEST_WAIT_STEPS = 200;

/** Checks each step's effects, and that it is a function of its arguments which leaves plain JSON. */
export class StepChecker {
  readonly #bot: Bot;
  readonly #warn: (broken: BotRuleError) => void;
  readonly #definition: BotDefinition;
  #run: { growth: StateGrowth; steps: number; nextDeepStep: number; hasActed: boolean; ms: number } | undefined;

  constructor(bot: Bot, definition: BotDefinition, warn: (broken: BotRuleError) => void) {
    this.#bot = bot;
    this.#definition = definition;
    this.#warn = warn;
  }

  step(state: unknown, observation: Observation): Transition<unknown> {
    // One bot may replay several recordings, and its clock then starts again.
    if (!this.#run || observation.ms < this.#run.ms) {
      const limitBytes = this.#definition.limits?.stateBytes ?? STATE_LIMIT_BYTES;
      const growth = new StateGrowth(limitBytes, this.#warn, this.#bot.script !== undefined);
      this.#run = { growth, steps: 0, nextDeepStep: 0, hasActed: false, ms: 0 };
    }
    const run = this.#run;
    run.ms = observation.ms;
    const isDue = ++run.steps >= run.nextDeepStep;
    const first = this.#once(isDue ? sealState(state) : state, observation);
    checkEffects(first.effects, observation.ms, this.#bot.size, this.#warn);
    const firstActs = !run.hasActed && first.effects.some(isAction);
    if (firstActs && this.#definition.acts === false)
      throw new BotRuleError(
        `gives an action, though the bot has \`acts: false\`: ${quote(first.effects)}`,
        'Remove that key.',
      );
    if (!isDue && !firstActs) return first;
    run.hasActed ||= firstActs;
    const text = JSON.stringify(first);
    sealState(first.state);
    if (text !== JSON.stringify(this.#once(sealState(state), observation))) {
      throw unrepeatable(
        'gives two answers to the same input',
        'Keep all that it remembers in its state, not in variables.',
      );
    }
    run.growth.note(run.steps, first.state, text.length);
    const wait = text.length <= SMALL_STATE_BYTES ? 1 : text.length / CHECKED_BYTES_A_STEP;
    run.nextDeepStep = run.steps + Math.min(wait, LONGEST_WAIT_STEPS);
    return first;
  }

  /** Its state is checked by the next step. */
  checkResumed(transition: Transition<unknown>): Transition<unknown> {
    checkEffects(transition.effects, this.#run?.ms ?? 0, this.#bot.size, this.#warn);
    return transition;
  }

  #once(state: unknown, observation: Observation): Transition<unknown> {
    const given = this.#bot.step(state, observation);
    if (given?.state === undefined)
      throw new BotRuleError(`gives ${quote(given)}`, 'It must return { state, effects }.');
    return given.effects === undefined ? { state: given.state, effects: [] } : given;
  }
}
