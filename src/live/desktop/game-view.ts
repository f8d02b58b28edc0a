import { type Rect, sameSize } from '../../core/geometry.ts';
import type { Camera, Desktop, DesktopWindow, Screenshot } from './desktop.ts';
import { windowsCalled } from './open-desktop.ts';

/** Where the game is on the screen, and pictures of it: a fixed region, or a window wherever it goes. */
export class GameView {
  readonly #desktop: Desktop;
  readonly #title: string | undefined;
  #window: DesktopWindow | undefined;
  #region: Rect;
  #camera: Camera | null = null;

  constructor(desktop: Desktop, place: Rect | { title: string; window: DesktopWindow }) {
    this.#desktop = desktop;
    if ('window' in place) [this.#title, this.#window] = [place.title, place.window];
    this.#region = 'window' in place ? place.window.region : place;
  }

  get window(): DesktopWindow | undefined {
    return this.#window;
  }

  /** Null while the window is not on show. A game that makes its window anew is found again by its title. */
  async region(): Promise<Rect | null> {
    if (!this.#window || this.#title === undefined) return this.#region;
    const region = await this.#desktop.regionOf(this.#window.id);
    if (region) return region;
    const { process } = this.#window;
    const again = windowsCalled(await this.#desktop.windows(), this.#title).filter(
      (window) => window.process === process,
    );
    if (again.length !== 1) return null;
    this.#window = again[0];
    this.close();
    return again[0].region;
  }

  async picture(): Promise<Screenshot> {
    const region = await this.region();
    if (!region) throw new Error('its window is minimised or closed');
    if (!sameSize(region, this.#region)) this.close();
    this.#region = region;
    this.#camera ??= this.#desktop.camera(region, this.#window?.id);
    try {
      return await this.#camera.next();
    } catch (error) {
      this.close();
      const now = await this.region();
      // A window that shrinks ends its camera, which is no fault.
      if (now && !sameSize(now, region)) return this.picture();
      throw error;
    }
  }

  /** The next picture gets a new camera. */
  close(): void {
    this.#camera?.close();
    this.#camera = null;
  }
}
