import type { Command, PageEvent } from '../../../core/bot.ts';
import { Random } from '../../../core/random.ts';
import type { Fault } from './faults.ts';
import type { NumberBox } from './pictures.ts';
import { drawPatterns, type Scenario, STREAM } from './scenario.ts';

type Disruption =
  | { kind: 'stall' | 'hang' | 'covered' | 'busy' }
  | { kind: 'lag'; lagMs: number }
  | { kind: 'unread'; table: number; box: NumberBox }
  | { kind: 'freeze'; table: number }
  | { kind: 'away'; event: PageEvent; forgetsChoices: boolean }
  | { kind: 'command'; command: Command };

/** A fault that lasts a while. The ones that strike a single frame or click are drawn as the run goes. */
export type Episode = Disruption & { fromMs: number; toMs: number };

interface Source {
  fault: Fault;
  everySeconds: number;
  /** The longest that it lasts. One of these is picked first, so that short ones are common. */
  longestMs: number[];
  draw(random: Random): Disruption;
}

const drawTable = (random: Random): number => random.integer(1, 6);

function drawCommand(random: Random): Command {
  if (random.chance(0.003)) return { name: 'stop' };
  const table: Partial<Command> = random.chance(0.8) ? { table: drawTable(random) } : {};
  const name = random.pick(['pause', 'resume', 'resume', 'start', 'patterns', 'patterns']);
  if (name !== 'patterns') return { ...table, name };
  return { ...table, name, text: random.chance(0.1) ? 'BBP-P;BBP-B' : drawPatterns(random, 0.8) };
}

const SOURCES: Source[] = [
  { fault: 'stalls', everySeconds: 90, longestMs: [2000, 8000, 8000, 40_000], draw: () => ({ kind: 'stall' }) },
  { fault: 'page-lag', everySeconds: 30, longestMs: [800], draw: () => ({ kind: 'hang' }) },
  {
    fault: 'page-lag',
    everySeconds: 60,
    longestMs: [60_000],
    draw: (random) => ({ kind: 'lag', lagMs: random.integer(50, 250) }),
  },
  { fault: 'covered-canvas', everySeconds: 120, longestMs: [2000, 20_000], draw: () => ({ kind: 'covered' }) },
  {
    fault: 'covered-canvas',
    everySeconds: 180,
    longestMs: [2000],
    draw: () => ({ kind: 'away', event: 'moved', forgetsChoices: false }),
  },
  {
    fault: 'reloads',
    everySeconds: 150,
    longestMs: [3000, 10_000, 40_000],
    draw: (random) => ({
      kind: 'away',
      event: random.pick(['reloaded', 'reloaded', 'crashed', 'closed'] as const),
      forgetsChoices: random.chance(0.7),
    }),
  },
  {
    fault: 'unread-boxes',
    everySeconds: 12,
    longestMs: [1000, 5000],
    draw: (random) => ({
      kind: 'unread',
      table: drawTable(random),
      box: random.pick(['timer', 'timer', 'blue', 'red', 'scoreboard'] as const),
    }),
  },
  {
    fault: 'frozen-tables',
    everySeconds: 60,
    longestMs: [3000, 20_000, 90_000],
    draw: (random) => ({ kind: 'freeze', table: drawTable(random) }),
  },
  {
    fault: 'commands',
    everySeconds: 15,
    longestMs: [1],
    draw: (random) => ({ kind: 'command', command: drawCommand(random) }),
  },
  { fault: 'cpu', everySeconds: 30, longestMs: [60_000], draw: () => ({ kind: 'busy' }) },
];

/** The run's episodes. Those of one source never overlap, and all but a busy CPU end before the calm. */
export function drawEpisodes({ seed, faults, harshness, calmFromMs, endMs, patterns }: Scenario): Episode[] {
  const episodes: Episode[] = [];
  for (const [index, { fault, everySeconds, longestMs, draw }] of SOURCES.entries()) {
    const random = new Random(seed, STREAM.episodes, index);
    for (let toMs = 0; faults.includes(fault); ) {
      const fromMs = toMs + random.integer(1000, (2000 * everySeconds) / harshness);
      toMs = fromMs + random.integer(1, random.pick(longestMs));
      if (toMs >= (fault === 'cpu' ? endMs : calmFromMs)) break;
      episodes.push({ ...draw(random), fromMs, toMs });
    }
  }
  // Any fault that loses three bets in a row pauses a table, until the operator resumes it.
  const tidyUp: Command[] = [
    ...(calmFromMs > 0 ? [{ name: 'resume' }] : []),
    ...(faults.includes('commands') ? [{ name: 'patterns', text: patterns }] : []),
  ];
  return [
    ...episodes,
    ...tidyUp.map((command): Episode => ({ kind: 'command', command, fromMs: calmFromMs, toMs: calmFromMs })),
  ];
}
