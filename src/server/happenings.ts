import { ALERT, type Effect, type Input } from '../core/bot.ts';
import type { Point } from '../core/geometry.ts';

/** Something that happened at one moment, in words for the timeline and the log. */
export interface Happening {
  kind: 'event' | 'action' | 'input' | 'trouble' | 'note';
  name: string;
  text: string;
  /** Where a click went, at the bot's size. */
  point?: Point;
}

export function describeEffect(effect: Effect): Happening {
  switch (effect.kind) {
    case 'event':
      return { kind: effect.name === ALERT ? 'trouble' : 'event', name: effect.name, text: String(effect.value ?? '') };
    case 'click':
      return { kind: 'action', name: 'click', text: effect.label, point: { x: effect.x, y: effect.y } };
    case 'key':
      return { kind: 'action', name: `key ${effect.key}`, text: effect.label };
    case 'stop':
      return { kind: 'event', name: 'stop', text: effect.reason };
  }
}

/** Null for the inputs that come all the time. */
export function describeInput(input: Input): Happening | null {
  switch (input.kind) {
    case 'captureFailed':
      return { kind: 'trouble', name: 'capture failed', text: input.reason };
    case 'page':
      return { kind: input.event === 'ready' ? 'input' : 'trouble', name: 'page', text: input.event };
    case 'command':
      return { kind: 'input', name: 'command', text: Object.values(input.command).join(' ') };
    case 'userClick':
      return { kind: 'input', name: 'click', text: 'by the player', point: { x: input.x, y: input.y } };
    case 'actionResult':
      return input.status === 'done' || input.status === 'watched'
        ? null
        : { kind: 'trouble', name: `action ${input.id}`, text: input.status };
    default:
      return null;
  }
}
