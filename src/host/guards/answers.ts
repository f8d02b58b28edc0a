// These run on every frame, so they are plain tests and not schemas.
import type { Pace, Reading, Readings } from '../../core/bot.ts';
import type { Rect } from '../../core/geometry.ts';
import { BotRuleError, quote } from './rule-error.ts';

const USUAL_INTERVAL_MS = 100;
const USUAL_SLOWING = 4;

export const isValue = (value: unknown): boolean =>
  value === null || typeof value === 'string' || Number.isFinite(value);

function isRect(rect: Rect | undefined): boolean {
  return rect ? Number.isFinite(rect.x + rect.y + rect.width + rect.height) : false;
}

export function checkedRegions(regions: Rect[]): Rect[] {
  if (Array.isArray(regions) && regions.every(isRect)) return regions;
  const wrong = Array.isArray(regions) ? regions.find((region) => !isRect(region)) : regions;
  throw new BotRuleError(`gives ${quote(wrong)}`, 'Return a list of { x, y, width, height }.');
}

export function checkedPace(pace: Partial<Pace> | undefined): Pace {
  const { intervalMs = USUAL_INTERVAL_MS, slowestMs = USUAL_SLOWING * intervalMs, restsUntilMs } = pace ?? {};
  if (typeof (pace ?? {}) === 'object' && Number.isFinite(intervalMs) && intervalMs >= 1 && slowestMs >= 0)
    return { intervalMs, slowestMs, ...(Number.isFinite(restsUntilMs) && { restsUntilMs }) };
  throw new BotRuleError(`gives ${quote(pace)}`, 'Return { intervalMs, slowestMs }, with an intervalMs of 1 or more.');
}

function completed(field: string, reading: Partial<Reading> | undefined): Reading {
  const refuse = (fault: string, nextStep: string): never => {
    throw new BotRuleError(`gives ${fault} for "${field}": ${quote(reading)}`, nextStep);
  };
  if (typeof reading !== 'object' || reading === null || !('value' in reading))
    return refuse('no reading', 'Give { value, region, score }, with a value of null where nothing is seen.');
  const { value = null, region, score } = reading;
  if (!isValue(value)) refuse(`a value of ${quote(value)}`, "Give text such as 'yes', a finite number, or null.");
  if (!isRect(region)) refuse('no region', 'Add `region: { x, y, width, height }`, the place where it looked.');
  return { ...reading, value, region: region as Rect, score: score ?? Number(value !== null) };
}

export function checkedReadings(given: Readings): Readings {
  if (typeof given !== 'object' || given === null || Array.isArray(given))
    throw new BotRuleError(`gives ${quote(given)}`, "Return an object with a reading under each field's name.");
  let readings = given;
  for (const field in given) {
    const reading = given[field];
    if (!reading || !isValue(reading.value) || !isRect(reading.region) || reading.score === undefined)
      readings = { ...readings, [field]: completed(field, reading) };
  }
  return readings;
}
