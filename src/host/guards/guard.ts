import type { BotDefinition } from '../../api/definition.ts';
import type { Bot, Readings, Sight } from '../../core/bot.ts';
import { endsRun } from '../commands.ts';
import { checkedPace, checkedReadings, checkedRegions } from './answers.ts';
import type { Caller } from './caller.ts';
import { withMemoryCheck } from './see-memory.ts';
import { sealState } from './state.ts';
import { StepChecker } from './step.ts';

export interface GuardOptions {
  /** Off while a run is being timed. */
  repeatsFrames: boolean;
  warn(message: string): void;
}

/** The same bot, held to the rules that replay needs, and stopped by `stop` if it does not stop itself. */
export function guardBot(bot: Bot, definition: BotDefinition, caller: Caller, options: GuardOptions): Bot {
  const stepping = bot.script ? 'the script' : '`step`';
  const steps = new StepChecker(bot, definition, (broken) =>
    options.warn(caller.blame(broken, stepping).message.replace('\n', '. ')),
  );
  const see = (sight: Sight<unknown>): Promise<Readings> =>
    caller.settle('`see`', () => bot.see(sight), checkedReadings);
  const { seeSlowly, seeField, resume } = bot;
  const shown = <Result>(name: string, show?: (state: unknown) => Result): typeof show =>
    show && ((state) => caller.call(`\`${name}\``, () => show.call(bot, state)));
  return {
    size: bot.size,
    fields: bot.fields,
    values: bot.values,
    script: bot.script,
    init: () => caller.call('`init`', () => sealState(bot.init())),
    watch: (state) => caller.call('`watch`', () => checkedRegions(bot.watch(state))),
    pace: (state) => caller.call('`pace`', () => checkedPace(bot.pace(state))),
    see: options.repeatsFrames ? withMemoryCheck(see, (broken) => caller.blame(broken, '`see`')) : see,
    seeSlowly:
      seeSlowly && ((sight) => caller.settle('`seeSlowly`', () => seeSlowly.call(bot, sight), checkedReadings)),
    seeField:
      seeField &&
      ((field, frame) =>
        caller.settle(
          '`seeField`',
          () => seeField.call(bot, field, frame),
          (one) => checkedReadings({ [field]: one })[field],
        )),
    resume:
      resume &&
      ((state) => {
        const moving = caller.call('the script', () => resume.call(bot, state));
        return (
          moving &&
          caller.settle(
            'the script',
            () => moving,
            (transition) => steps.checkResumed(transition),
          )
        );
      }),
    step(state, observation) {
      const transition = caller.call(stepping, () => steps.step(state, observation));
      if (definition.windsDown || observation.kind !== 'command' || !endsRun(definition, observation.command))
        return transition;
      const reason = String(observation.command.reason ?? 'the operator stopped it');
      return { state: transition.state, effects: [...transition.effects, { kind: 'stop', reason }] };
    },
    status: shown('status', bot.status),
    view: shown('view', bot.view),
    metrics: shown('metrics', bot.metrics),
  };
}
