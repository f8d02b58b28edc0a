import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import { BROWSER_METHODS } from '../../core/capturing.ts';
import { describeError } from '../../core/errors.ts';
import type { Rect, Size } from '../../core/geometry.ts';
import { urlWithoutSecrets } from '../../core/secrets.ts';
import { median } from '../../core/statistics.ts';
import type { RegionsAt } from '../stage.ts';
import { AutoCamera, type CameraOptions } from './auto-camera.ts';
import { Position } from './position.ts';
import { Target } from './target.ts';

const TIMED_CAPTURES = 8;
const CAPTURE_GAP_MS = 100;

export interface CanvasFacts {
  selector: string;
  /** The address of the frame that holds it, and how many iframes deep that is. */
  frame: string;
  depth: number;
  size: Size;
  /** Where it is on the screen, in CSS pixels, after every transform. */
  box: Rect;
}

export interface CaptureFacts {
  method: string;
  /** The median time that a capture takes, and the median age of its pixels by then. */
  tookMs: number | null;
  ageMs: number | null;
  problem: string | null;
}

export async function listCanvases(page: Page): Promise<CanvasFacts[]> {
  const found: CanvasFacts[] = [];
  for (const frame of page.frames()) {
    for (const element of await frame.$$('canvas')) {
      const own = await element.evaluate(({ id, width, height }) => ({
        selector: id ? `#${CSS.escape(id)}` : 'canvas',
        size: { width, height },
      }));
      const { box, levels } = await (await Target.of(frame, element)).place();
      found.push({ ...own, frame: urlWithoutSecrets(frame.url()) ?? '', depth: levels.length - 1, box });
    }
  }
  return found;
}

async function timeCaptures(camera: AutoCamera, regionsAt: RegionsAt): Promise<Pick<CaptureFacts, 'tookMs' | 'ageMs'>> {
  const [took, ages]: number[][] = [[], []];
  for (let count = 0; count < TIMED_CAPTURES; count++) {
    await sleep(CAPTURE_GAP_MS);
    const askedAt = performance.now();
    const { takenAt } = await camera.capture(regionsAt);
    took.push(performance.now() - askedAt);
    ages.push(performance.now() - takenAt);
  }
  return { tookMs: Math.round(median(took)), ageMs: Math.round(median(ages)) };
}

/** Times each way of capture, and finds the one that a run would take. */
export async function tryCaptures(
  target: Target,
  wanted: CameraOptions['wanted'],
  regionsAt: RegionsAt,
): Promise<{ chosen: { method: string; reason: string | null }; methods: CaptureFacts[] }> {
  const position = await Position.of(target, { onMoved() {}, onSettled() {} });
  let alert: string | null = null;
  let used = { method: '', reason: null as string | null };
  const open = (method: CameraOptions['wanted']): Promise<AutoCamera> =>
    AutoCamera.open(target, {
      wanted: method,
      position,
      onAlert: (text) => (alert = text),
      checked: regionsAt,
      onMethod: (taken, reason) => (used = { method: taken, reason }),
    });

  await (await open(wanted)).close();
  const chosen = used;
  const methods: CaptureFacts[] = [];
  for (const method of BROWSER_METHODS) {
    alert = null;
    const camera = await open(method);
    try {
      if (used.method !== method) throw new Error(used.reason ?? 'there is no canvas');
      methods.push({ method, ...(await timeCaptures(camera, regionsAt)), problem: alert });
    } catch (error) {
      methods.push({ method, tookMs: null, ageMs: null, problem: describeError(error).replace(/^.*evaluate: /, '') });
    } finally {
      await camera.close();
    }
  }
  return { chosen, methods };
}
