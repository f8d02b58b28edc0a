import type { Frame } from 'playwright-core';
import type { SignalInput } from '../core/bot.ts';
import type { Capturing, DesktopPlace } from '../core/capturing.ts';
import { PatchFrame, patchOf } from '../core/frame.ts';
import type { Rect, Size } from '../core/geometry.ts';
import { cropImage, type Image } from '../core/image.ts';
import { encodeJpeg } from '../vision/image-file.ts';
import type { InputDevice } from './input/device.ts';

const PREVIEW_QUALITY = 60;

type WithoutTime<Input> = Input extends unknown ? Omit<Input, 'ms'> : never;

/** An input that is yet to be given its time. */
export type Signal = WithoutTime<SignalInput>;

export interface Capture {
  frame: PatchFrame;
  /** When the pixels were taken, on the `performance.now()` clock. */
  takenAt: number;
}

/** The regions to capture from a canvas of the given size, in its own pixels. */
export type RegionsAt = (size: Size) => Rect[];

export interface Preview {
  jpeg: Uint8Array;
  /** Of the canvas. The JPEG may be smaller. */
  size: Size;
}

/** The watched regions of a picture of the whole canvas. */
export function frameFrom(image: Image, regionsAt: RegionsAt): PatchFrame {
  const size = { width: image.width, height: image.height };
  return new PatchFrame(
    size,
    regionsAt(size).map((region) => patchOf(region, cropImage(image, region))),
  );
}

export async function previewOf(image: Image): Promise<Preview> {
  return { size: { width: image.width, height: image.height }, jpeg: await encodeJpeg(image, PREVIEW_QUALITY) };
}

export interface StageListener {
  signal(signal: Signal): void;
  /** The game can no longer take what is being sent, so all that is held must be let go. */
  interrupted(reason: string): void;
  /** The operator has asked for the run to end, from where the game is. */
  stopped?(reason: string): void;
  /** The game is gone and will not come back. */
  lost(reason: string): void;
}

/** A real game that can be looked at and sent input. */
export interface Stage {
  /** Empty for a game that has no address. */
  readonly url: string;
  readonly desktop?: DesktopPlace;
  /** How its frames are taken now. */
  readonly capturing: Capturing;
  listen(listener: StageListener): void;
  capture(regionsAt: RegionsAt): Promise<Capture>;
  preview(): Promise<Preview>;
  /** Null while the game cannot be reached. */
  input(): InputDevice | null;
  /** The frame of the page that holds the game, if it is in a browser and can be reached. */
  gameFrame?(): Promise<Frame | null>;
  /** Capture has failed for good, so the game should be opened afresh. */
  reopen(): void;
  /** Loads the game's page again, if it has one. */
  reload?(): void;
  /** The processes that show the game, for the resource figures. */
  processIds(): Promise<number[]>;
  close(): Promise<void>;
}
