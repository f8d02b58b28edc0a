import type { Rect } from '../../core/geometry.ts';
import type { Image } from '../../core/image.ts';
import { serve } from '../../files/worker.ts';
import { type Core, coresIn } from './boxes.ts';
import { type Character, readCharacters } from './characters.ts';
import { loadNetworks, type Networks } from './networks.ts';

let loading: Promise<Networks> | undefined;
let last: Promise<unknown> = Promise.resolve();

/** A network runs one picture at a time. */
function inTurn<Answer>(work: (networks: Networks) => Promise<Answer>): Promise<Answer> {
  loading ??= loadNetworks();
  const answer = Promise.all([loading, last]).then(([networks]) => work(networks));
  last = answer.catch(() => {});
  return answer;
}

const tasks = {
  warmUp: (_: null): Promise<void> => inTurn(async () => {}),
  cores: ({ image, scale, kept }: { image: Image; scale: number; kept: Rect }): Promise<Core[]> =>
    inTurn(({ detect }) => coresIn(detect, image, scale, kept)),
  characters: ({ line, squeeze }: { line: Image; squeeze: number }): Promise<Character[]> =>
    inTurn((networks) => readCharacters(networks, line, squeeze)),
};

export type TextTasks = typeof tasks;

serve(tasks);
