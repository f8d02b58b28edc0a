// Digits read the usual way with Tesseract: doubled in size, thresholded by Otsu, one line, digits only.
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { createWorker, OEM, PSM } from 'tesseract.js';
import type { Image } from '../../src/core/image.ts';
import { greyMat, type OpenCv } from '../../test/support/opencv.ts';

export async function startTesseract(cv: OpenCv) {
  const languagePackage = createRequire(import.meta.url).resolve('@tesseract.js-data/eng/package.json');
  const langPath = join(dirname(languagePackage), '4.0.0_best_int');
  const worker = await createWorker('eng', OEM.LSTM_ONLY, { langPath, cacheMethod: 'none' });
  await worker.setParameters({ tessedit_pageseg_mode: PSM.SINGLE_LINE, tessedit_char_whitelist: '0123456789' });
  return {
    async read(image: Image): Promise<number | null> {
      const grey = greyMat(cv, image);
      cv.resize(grey, grey, new cv.Size(image.width * 2, image.height * 2));
      cv.threshold(grey, grey, 0, 255, cv.THRESH_BINARY_INV + cv.THRESH_OTSU);
      const picture = Buffer.concat([Buffer.from(`P5\n${grey.cols} ${grey.rows}\n255\n`), grey.data]);
      grey.delete();
      const text = (await worker.recognize(picture)).data.text.trim();
      return /^\d+$/.test(text) ? Number(text) : null;
    },
    close: () => worker.terminate(),
  };
}
