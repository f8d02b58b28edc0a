// PaddleOCR's two networks, on ONNX Runtime's WebAssembly build. The build copies both into dist/text-models.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { setFlagsFromString } from 'node:v8';
import type * as Runtime from 'onnxruntime-web';
import { InputError } from '../../core/errors.ts';
import type { Image } from '../../core/image.ts';
import { packageFile } from '../../core/package-file.ts';

export interface Output {
  data: Float32Array;
  dims: readonly number[];
}

/** Takes an image at the size that it is to be seen at. */
export type Network = (image: Image) => Promise<Output>;

export interface Networks {
  detect: Network;
  recognise: Network;
  /** What each of the recogniser's classes stands for. The first is no character. */
  alphabet: string[];
}

const fileOf = (name: string): URL => packageFile(`dist/text-models/${name}`);

/** Planes of blue, green and red, each from -1 to 1. */
function planesOf({ width, height, data }: Image): Float32Array {
  const area = width * height;
  const planes = new Float32Array(3 * area);
  for (let pixel = 0; pixel < area; pixel++)
    for (let plane = 0; plane < 3; plane++) planes[plane * area + pixel] = data[4 * pixel + 2 - plane] / 127.5 - 1;
  return planes;
}

async function load(): Promise<Networks> {
  // Otherwise V8 also optimises the huge functions that only load a model, which takes seconds and 200 MB.
  setFlagsFromString('--wasm-tiering-budget=1000000000');
  const runtime: typeof Runtime = await import(fileOf('ort.wasm.min.mjs').href);
  // One thread gives the same bits every time, and leaves the other cores to the game.
  runtime.env.wasm.numThreads = 1;
  runtime.env.wasm.wasmPaths = fileOf('').href;
  const network = async (name: string): Promise<Network> => {
    const session = await runtime.InferenceSession.create(readFileSync(fileOf(name)), { logSeverityLevel: 3 });
    return async (image) => {
      const input = new runtime.Tensor('float32', planesOf(image), [1, 3, image.height, image.width]);
      const { data, dims } = (await session.run({ [session.inputNames[0]]: input }))[session.outputNames[0]];
      return { data: data as Float32Array, dims };
    };
  };
  const keys = readFileSync(fileOf('ppocr_keys_v1.txt'), 'utf8').trimEnd().split(/\r?\n/);
  return {
    detect: await network('ch_PP-OCRv4_det_infer.onnx'),
    recognise: await network('ch_PP-OCRv4_rec_infer.onnx'),
    alphabet: ['', ...keys, ' '].map((char) => char.normalize('NFKC')),
  };
}

export function loadNetworks(): Promise<Networks> {
  return load().catch((error) => {
    const cause = `the text reader's files are missing or damaged (${error.message ?? error})`;
    throw new InputError(fileURLToPath(fileOf('')), cause, 'Install Reelbot again.');
  });
}
