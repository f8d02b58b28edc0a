import { describeAction, describeResult } from '../core/actions.ts';
import { ALERT, type Effect, type Input } from '../core/bot.ts';
import type { Observer, Step } from '../core/loop.ts';
import { commandHelp } from '../host/commands.ts';
import type { Resources, Usage } from '../live/resources.ts';
import type { LiveOperator, LiveRun } from '../live/run/live.ts';
import { messageColour as colour } from './output.ts';
import type { Terminal } from './terminal.ts';

const REDRAW_MS = 250;
const RATE_WINDOW_MS = 2000;

function describeInput(input: Input, acting: boolean): string | null {
  if (input.kind === 'page') return input.event === 'ready' ? 'The game is in view again' : `The page ${input.event}`;
  if (input.kind === 'alert') return colour.yellow(`Alert: ${input.text}`);
  if (input.kind === 'captureFailed') return `A capture failed: ${input.reason}`;
  const unsent = input.kind === 'actionResult' && input.status !== 'done' && (acting || input.status !== 'watched');
  return unsent ? `Action ${input.id}: ${describeResult(input)}` : null;
}

function describeEffect(effect: Effect, { acting, isReported }: LiveRun): string | null {
  if (effect.kind === 'stop') return null;
  if (effect.kind === 'event') {
    if (effect.name === ALERT) return colour.yellow(`Alert: ${effect.value}`);
    if (effect.name === 'log') return String(effect.value);
    return isReported(effect.name) ? null : `${effect.name}: ${effect.value}`;
  }
  return `${acting ? `Action ${effect.id}:` : 'Would'} ${describeAction(effect)}`;
}

function describeResources({ hostPercent, bot, browser }: Resources): string {
  const usage = (name: string, { cpuPercent, memoryMb }: Usage): string => `${name} ${cpuPercent}% ${memoryMb} MB`;
  return [`CPU ${hostPercent}%`, usage('bot', bot), ...(browser ? [usage('game', browser)] : [])].join(', ');
}

/** Shows a live run in the terminal, and passes on what the operator types. */
export class LiveView implements LiveOperator {
  readonly #terminal: Terminal;
  #resources: Resources | undefined;
  #frameTimes: number[] = [];
  #stopped = false;
  #drawnMs = Number.NEGATIVE_INFINITY;

  constructor(terminal: Terminal) {
    this.#terminal = terminal;
  }

  note(message: string): void {
    this.#terminal.note(`${colour.dim(new Date().toTimeString().slice(0, 8))} ${message}`);
  }

  whenReady(): Promise<void> {
    return this.#terminal.whenReady();
  }

  resources(now: Resources): void {
    this.#resources = now;
  }

  started(run: LiveRun): Observer {
    this.note(run.acting ? 'Acting: input is sent to the game.' : 'Watching only. Add --act to send input.');
    this.#terminal.onInterrupt(() => run.stop('it was interrupted'));
    this.#terminal.onLine((line) => run.command(line));
    return { onStep: (step) => this.#show(run, step) };
  }

  #show(run: LiveRun, { input, effects, state, pacing }: Step): void {
    const { acting, loaded } = run;
    // What a bot asks for after its stop goes nowhere.
    const told = this.#stopped ? [] : effects.map((effect) => describeEffect(effect, run));
    for (const line of [describeInput(input, acting), ...told]) if (line) this.note(line);
    this.#stopped ||= effects.some(({ kind }) => kind === 'stop');
    if (input.kind === 'frame') this.#frameTimes.push(input.ms);
    // A bot that rests after an event has no further step to be drawn by.
    if (input.ms - this.#drawnMs < REDRAW_MS && !effects.some(({ kind }) => kind === 'event')) return;
    this.#drawnMs = input.ms;
    this.#frameTimes = this.#frameTimes.filter((ms) => input.ms - ms < RATE_WINDOW_MS);
    const mode = acting ? colour.bgRed(colour.bold(' ACTING ')) : colour.inverse(' WATCHING ');
    const rate = `${(this.#frameTimes.length * 1000) / RATE_WINDOW_MS} frames/s${pacing.slowdown > 1 ? ', slowed for a busy CPU' : ''}`;
    this.#terminal.showStatus([
      '',
      [mode, run.isPaused() && colour.inverse(' PAUSED '), rate, this.#resources && describeResources(this.#resources)]
        .filter(Boolean)
        .join('  '),
      ...(loaded.bot.status?.(state) ?? []),
      colour.dim(`Type a command (${commandHelp(loaded.definition)}), or press Ctrl-C to stop.`),
    ]);
  }
}
