import { centreOf, type Rect } from '../core/geometry.ts';

export const sharesLine = (a: Rect, b: Rect): boolean =>
  Math.abs(centreOf(a).y - centreOf(b).y) < Math.max(a.height, b.height) / 2;

export function inReadingOrder<Placed extends { region: Rect }>(things: readonly Placed[]): Placed[] {
  const fromTop = things.toSorted((a, b) => a.region.y - b.region.y);
  const lineOf = ({ region }: Placed): number => fromTop.findIndex((other) => sharesLine(other.region, region));
  return fromTop.toSorted((a, b) => lineOf(a) - lineOf(b) || a.region.x - b.region.x);
}
