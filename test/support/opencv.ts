import { createRequire } from 'node:module';
import type { Point } from '../../src/core/geometry.ts';
import type { Image } from '../../src/core/image.ts';

export type OpenCv = typeof import('@techstark/opencv-js');

export async function loadOpenCv(): Promise<OpenCv> {
  return await createRequire(import.meta.url)('@techstark/opencv-js');
}

/** The caller deletes the result. */
export function greyMat(cv: OpenCv, { width, height, data }: Image) {
  const [colour, grey] = [new cv.Mat(height, width, cv.CV_8UC4), new cv.Mat()];
  colour.data.set(data);
  cv.cvtColor(colour, grey, cv.COLOR_RGBA2GRAY);
  colour.delete();
  return grey;
}

/** OpenCV's grey correlation at every place. It has none for a flat template, which is scored by difference. */
export function exhaustiveScores(cv: OpenCv, template: Image, image: Image) {
  const mats = [greyMat(cv, image), greyMat(cv, template), new cv.Mat(), new cv.Mat(), new cv.Mat()];
  const [frame, patch, result, mean, deviation] = mats;
  cv.meanStdDev(patch, mean, deviation);
  const isFlat = deviation.data64F[0] < 3;
  cv.matchTemplate(frame, patch, result, isFlat ? cv.TM_SQDIFF : cv.TM_CCOEFF_NORMED);
  const closeness = (squares: number) => 1 - Math.sqrt(Math.max(0, squares) / template.width / template.height) / 64;
  const scores = isFlat ? result.data32F.map(closeness) : result.data32F.slice();
  const across = result.cols;
  for (const mat of mats) mat.delete();
  return {
    best: scores.reduce((best, score) => Math.max(best, score)),
    at: ({ x, y }: Point) => scores[y * across + x],
  };
}
