import { contains, overlaps, type Rect, sameSize } from '../../core/geometry.ts';
import type { Camera, Desktop, DesktopWindow, NamedWindow, Screenshot, WindowChain } from './desktop.ts';
import { hasInTitle, windowsCalled } from './open-desktop.ts';

/** Where the game is on the screen, and pictures of it: a fixed region, or a window wherever it goes. */
export class GameView {
  readonly #desktop: Desktop;
  readonly #title: string | undefined;
  readonly #windowTitle: string | undefined;
  #window: DesktopWindow | undefined;
  #region: Rect;
  #camera: Camera | null = null;
  #closed = false;

  /** `windowTitle` says which window is the game's, where `place` is only a part of the screen. */
  constructor(desktop: Desktop, place: Rect | { title: string; window: DesktopWindow }, windowTitle?: string) {
    this.#desktop = desktop;
    this.#windowTitle = windowTitle?.trim() ? windowTitle : undefined;
    if ('window' in place) [this.#title, this.#window] = [place.title, place.window];
    this.#region = 'window' in place ? place.window.region : place;
  }

  get window(): DesktopWindow | undefined {
    return this.#window;
  }

  /** What the game's window is called. Undefined for a part of the screen alone, which could show any window. */
  get name(): string | undefined {
    return this.#windowTitle ?? this.#title;
  }

  /** The game's window, if this is it or one of its menus and dialogs. */
  gameIn(chain: WindowChain): NamedWindow | undefined {
    const [title, known] = [this.#windowTitle, this.#window];
    if (!known && title === undefined) return undefined;
    // A dialog may have the game's name in its title too.
    return chain.findLast((window) => (!known || window.id === known.id) && (!title || hasInTitle(window, title)));
  }

  /** Several windows may have the game's name in their titles, but the game lies in the picture. */
  async isGame(chain: WindowChain): Promise<boolean> {
    const game = this.gameIn(chain);
    return game !== undefined && (this.#window !== undefined || (await this.shows(game)) !== 'none');
  }

  /** How much of a window lies where the pictures are taken. */
  async shows({ id }: NamedWindow): Promise<'all' | 'part' | 'none'> {
    const [region, other] = await Promise.all([this.region(), this.#desktop.regionOf(id)]);
    if (!region || !other || !overlaps(region, other)) return 'none';
    return contains(region, other) ? 'all' : 'part';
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
    this.dropCamera();
    return again[0].region;
  }

  async picture(): Promise<Screenshot> {
    const region = await this.region();
    if (!region) throw new Error('its window is minimised or closed');
    // A run may end while a picture is on its way. A camera that started then would never be closed.
    if (this.#closed) throw new Error('the run has ended');
    if (!sameSize(region, this.#region)) this.dropCamera();
    this.#region = region;
    this.#camera ??= this.#desktop.camera(region, this.#window?.id);
    try {
      return await this.#camera.next();
    } catch (error) {
      this.dropCamera();
      const now = await this.region();
      // A window that shrinks ends its camera, which is no fault.
      if (now && !sameSize(now, region)) return this.picture();
      throw error;
    }
  }

  /** The next picture gets a new camera. */
  dropCamera(): void {
    this.#camera?.close();
    this.#camera = null;
  }

  close(): void {
    this.#closed = true;
    this.dropCamera();
  }
}
