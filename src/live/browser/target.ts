import { readFileSync } from 'node:fs';
import type { ElementHandle, Frame, JSHandle, Page } from 'playwright-core';
import type { Point, Rect, Size } from '../../core/geometry.ts';
import { packageFile } from '../../core/package-file.ts';
import { withinTime } from '../time-limit.ts';
import type { Agent } from './page/agent.page.ts';
import type { OutsideInput } from './page/outside.ts';
import type { Measure } from './page/placement.ts';

const AGENT_BUNDLE = packageFile('dist/live/browser/page/agent.bundle.js');
const SAME_PLACE_PX = 0.75;
const FRAME_WAIT_MS = 500;

/** Where the game lies on the screen. */
export interface Placement {
  /** In CSS pixels of the top page's viewport. Every transform on the way is already in it. */
  box: Rect;
  viewport: Size;
  /** The element's own measure, then that of each iframe around it, outwards. */
  levels: Measure[];
}

export interface Aim {
  placement: Placement;
  /** Why a press would not reach the game. */
  cover: string | null;
  pointerThere: boolean;
}

function placementOf(levels: Measure[]): Placement {
  const box = levels.slice(1).reduce(
    (inner, { box: frame, scale }) => ({
      x: frame.x + inner.x * scale.x,
      y: frame.y + inner.y * scale.y,
      width: inner.width * scale.x,
      height: inner.height * scale.y,
    }),
    levels[0].box,
  );
  return { box, viewport: levels[levels.length - 1].viewport, levels };
}

export function samePlace({ box: a }: Placement, { box: b }: Placement): boolean {
  return (['x', 'y', 'width', 'height'] as const).every((key) => Math.abs(a[key] - b[key]) <= SAME_PLACE_PX);
}

/** A point of the element, given as shares of its size, in the viewport of each level. The last is the mouse's. */
export function pointsThrough({ levels }: Placement, share: Point): Point[] {
  const [{ box }, ...frames] = levels;
  const points = [{ x: box.x + share.x * box.width, y: box.y + share.y * box.height }];
  for (const frame of frames) {
    const { x, y } = points[points.length - 1];
    points.push({ x: frame.box.x + x * frame.scale.x, y: frame.box.y + y * frame.scale.y });
  }
  return points;
}

async function agentOn(frame: Frame, element: ElementHandle, wholePage = false): Promise<JSHandle<Agent>> {
  const source = `(() => { ${readFileSync(AGENT_BUNDLE, 'utf8')}\nreturn pageScript.Agent; })()`;
  const agentClass = await frame.evaluateHandle<typeof Agent>(source);
  return agentClass.evaluateHandle((Made, given) => new Made(given.element as Element, given.wholePage), {
    element,
    wholePage,
  });
}

/**
 * The game's element, and each iframe between it and the top page. Every level measures itself, because a
 * cross-site frame cannot see its parent, and a bounding box taken from outside misses the frame's scale.
 */
export class Target {
  readonly page: Page;
  readonly element: ElementHandle;
  readonly agent: JSHandle<Agent>;
  /** The game is all of the page's view. */
  readonly wholePage: boolean;
  readonly #agents: JSHandle<Agent>[];

  private constructor(page: Page, element: ElementHandle, agents: JSHandle<Agent>[], wholePage = false) {
    this.wholePage = wholePage;
    this.page = page;
    this.element = element;
    this.agent = agents[0];
    this.#agents = agents;
  }

  static async of(frame: Frame, element: ElementHandle): Promise<Target> {
    const agents = [await agentOn(frame, element)];
    for (let child = frame, parent = frame.parentFrame(); parent; child = parent, parent = parent.parentFrame()) {
      agents.push(await agentOn(parent, await child.frameElement()));
    }
    return new Target(frame.page(), element, agents);
  }

  static async ofPage(page: Page): Promise<Target> {
    const root = (await page.evaluateHandle(() => document.documentElement)) as ElementHandle;
    return new Target(page, root, [await agentOn(page.mainFrame(), root, true)], true);
  }

  async place(): Promise<Placement> {
    return placementOf(await Promise.all(this.#agents.map((agent) => agent.evaluate((inside) => inside.measure()))));
  }

  /** The part that can be seen, as shares of the width and height. */
  shown(): Promise<Rect> {
    return this.agent.evaluate((inside) => inside.shown());
  }

  /** Measures again, checks at every level that nothing lies over the points, and asks where the mouse really is. */
  async aim(points: Point[], inputLayer: string | undefined): Promise<Aim> {
    const levels = await Promise.all(
      this.#agents.map((agent, level) =>
        agent.evaluate((inside, { point, layer }) => ({ measure: inside.measure(), ...inside.aim(point, layer) }), {
          point: points[level],
          layer: inputLayer,
        }),
      ),
    );
    return {
      placement: placementOf(levels.map(({ measure }) => measure)),
      cover: levels.find(({ cover }) => cover)?.cover ?? null,
      pointerThere: levels[0].pointerThere,
    };
  }

  /** Why the press that was last aimed was stopped as it arrived. Null if it was not. */
  async stoppedPress(): Promise<string | null> {
    const asked = this.#agents.map((agent) => agent.evaluate((inside) => inside.pointer.stoppedFor));
    // A page that the press has made busy, or has replaced, took that press.
    const reasons = await withinTime(FRAME_WAIT_MS, 'the answer', Promise.all(asked)).catch(() => []);
    return reasons.find(Boolean) ?? null;
  }

  /** Gives the game the focus, or says why keys would not reach it. */
  async takeKeys(inputLayer: string | undefined): Promise<string | null> {
    const reasons = await Promise.all(
      this.#agents.map((agent, level) =>
        agent.evaluate((inside, { layer, own }) => inside.takeKeys(layer, own), {
          layer: inputLayer,
          own: level === 0,
        }),
      ),
    );
    return reasons.find(Boolean) ?? null;
  }

  /** Tells of a person's input beside the game, at any level, until the page goes. */
  watchOutside(onInput: (input: OutsideInput) => void): void {
    const watch = async (agent: JSHandle<Agent>): Promise<void> => {
      for (;;) onInput(await agent.evaluate((inside) => inside.nextInputOutside()));
    };
    for (const agent of this.wholePage ? [] : this.#agents) watch(agent).catch(() => {});
  }

  /** Scrolls each level, from the inside out, until this point of the game can be seen. */
  async scrollTo(share: Point): Promise<void> {
    for (const [level, agent] of this.#agents.entries())
      await agent.evaluate((inside, point) => inside.scrollTo(point), pointsThrough(await this.place(), share)[level]);
    await this.nextFrame();
  }

  async scrollIntoView(): Promise<void> {
    await this.agent.evaluate((inside) => inside.scrollIntoView());
    await this.nextFrame();
  }

  /** Resolves with the time that the page's next frame took to come, which is at most `limitMs`. */
  nextFrame(limitMs: number = FRAME_WAIT_MS): Promise<number> {
    return this.agent.evaluate((inside, ms) => inside.nextFrame(ms), limitMs);
  }
}
