import workerpool from 'workerpool';
import type { Image } from '../../core/image.ts';
import { textBoxes } from './boxes.ts';
import { readCharacters } from './characters.ts';
import { loadNetworks, type Networks } from './networks.ts';

let loading: Promise<Networks> | undefined;

function networks(): Promise<Networks> {
  loading ??= loadNetworks();
  return loading;
}

workerpool.worker({
  warmUp: async () => void (await networks()),
  boxes: async (image: Image, scale: number) => textBoxes((await networks()).detect, image, scale),
  characters: async (line: Image, squeeze: number) => readCharacters(await networks(), line, squeeze),
});
