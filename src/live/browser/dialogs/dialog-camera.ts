import type { Dialog } from 'playwright-core';
import { isCovered, type Patch, PatchFrame, patchOf } from '../../../core/frame.ts';
import type { Image } from '../../../core/image.ts';
import type { Capture, RegionsAt } from '../../stage.ts';
import { isQuestion } from './dialogs.ts';
import type { GameDialog } from './game-dialog.ts';

/**
 * No capture holds a dialog, and a page gives no pictures while one is open. So this gives what a person sees then:
 * the last picture, with the question over it. A bot can wait for that and read it like anything else.
 */
export class DialogCamera {
  readonly #take: (regionsAt: RegionsAt) => Promise<Capture>;
  readonly #dialog: GameDialog;
  readonly #shown = new WeakMap<Dialog, PatchFrame>();
  #last: PatchFrame | undefined;
  /** One that a dialog has held up, which must end before the next begins. */
  #unfinished: Promise<unknown> | undefined;

  constructor(take: (regionsAt: RegionsAt) => Promise<Capture>, dialog: GameDialog) {
    this.#take = take;
    this.#dialog = dialog;
  }

  async capture(regionsAt: RegionsAt): Promise<Capture> {
    let taking: Promise<Capture> | undefined;
    const capture = await this.#dialog.unlessOpen(() => {
      taking = this.#unfinished?.then(() => this.#take(regionsAt)) ?? this.#take(regionsAt);
      this.#unfinished = undefined;
      return taking;
    });
    if (capture) {
      this.#last = capture.frame;
      return capture;
    }
    if (taking) this.#unfinished = taking.catch(() => {});
    const dialog = this.#dialog.current;
    return dialog
      ? { frame: await this.#behind(dialog, regionsAt), takenAt: performance.now() }
      : this.capture(regionsAt);
  }

  async #behind(dialog: Dialog, regionsAt: RegionsAt): Promise<PatchFrame> {
    const last = this.#last;
    const known = last?.patches.map(({ rect }) => rect) ?? [];
    if (!last || !regionsAt(last.size).every((region) => isCovered(region, known)))
      throw new Error("the game's page is held up by a dialog");
    // A bot never sees the other kinds, so its footage must not show them either.
    const card = async (): Promise<Patch[]> =>
      isQuestion(dialog) ? [(await import('./card.ts')).cardFor(dialog.message(), last.size)] : [];
    const shown = this.#shown.get(dialog) ?? new PatchFrame(last.size, [...last.patches, ...(await card())]);
    this.#shown.set(dialog, shown);
    return new PatchFrame(
      last.size,
      regionsAt(last.size).map((region) => patchOf(region, shown.crop(region) as Image)),
    );
  }
}
