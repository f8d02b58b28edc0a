import type { Locator, Page } from '@playwright/test';
import type { Point, Rect } from '../../src/core/geometry.ts';
import { dragOnPicture } from './ui.ts';
import { expect } from './ui-fixture.ts';

/** A person at the UI. Each click, drag, key and entry of theirs is counted. */
export class User {
  actions = 0;
  readonly page: Page;

  constructor(page: Page) {
    this.page = page;
  }

  async #counted(action: Promise<unknown>) {
    this.actions++;
    await action;
  }

  click(control: Locator | string | RegExp) {
    const isName = typeof control === 'string' || control instanceof RegExp;
    return this.#counted((isName ? this.page.getByRole('button', { name: control, exact: true }) : control).click());
  }

  enter(control: Locator, text: string) {
    return this.#counted(control.fill(text).then(() => control.press('Enter')));
  }

  type(control: Locator, text: string) {
    return this.#counted(control.fill(text));
  }

  choose(control: Locator, value: string) {
    return this.#counted(control.selectOption(value));
  }

  press(key: string) {
    return this.#counted(this.page.keyboard.press(key));
  }

  drag(from: Point, to: Point, width = 1280) {
    return this.#counted(dragOnPicture(this.page, from, to, { width }));
  }

  dragRound({ x, y, width, height }: Rect, canvasWidth = 1280) {
    return this.drag({ x, y }, { x: x + width, y: y + height }, canvasWidth);
  }

  /** One click on the timeline. */
  async seek(ms: number, lengthMs: number) {
    const ruler = this.page.locator('.ruler canvas');
    const { width } = (await ruler.boundingBox()) as Rect;
    await this.#counted(ruler.click({ position: { x: (width * ms) / lengthMs, y: 10 } }));
    const frame = Number(/\d+/.exec(await this.page.getByText(/^Frame \d+ of/).innerText())?.[0]);
    await expect(this.page.getByRole('img', { name: `Frame ${frame}`, exact: true })).toBeVisible();
  }

  async importVideos(...paths: string[]) {
    await expect(this.page.getByRole('button', { name: 'Import' })).toBeVisible();
    const listed = await this.page.locator('.linked').count();
    await this.click('Import');
    await this.click(this.page.getByText('Choose videos'));
    await this.#counted(this.page.getByLabel('Choose videos').setInputFiles(paths));
    await expect(this.page.locator('.linked')).toHaveCount(listed + paths.length, { timeout: 120_000 });
  }

  /** Follows the link to what a pass needs next, once that is `text`. The first that leads to `recording` asks for it. */
  async follow(text: RegExp, recording?: string) {
    await this.click(this.page.locator('.needs[aria-busy=false] > .link', { hasText: text }));
    if (!recording) return;
    const question = this.page.getByRole('dialog', { name: `Test on ${recording}?` });
    await this.click(question.getByRole('button', { name: 'Use this recording' }));
    // The last recording's timeline stays until the server has answered.
    await this.page.waitForURL(({ hash }) => new URLSearchParams(hash.split('?')[1]).get('recording') === recording);
    await expect(this.page.locator('.needs[aria-busy=false]')).toBeVisible();
  }
}
