import { z } from 'zod';
import type { Json } from '../../core/bot.ts';

/** One key of a profile that the page can offer a control for. */
export interface Setting {
  path: string[];
  type: 'number' | 'boolean' | 'string' | 'rect';
  choices?: string[];
  fallback?: Json;
}

interface Schema {
  type?: string;
  properties?: Record<string, Schema>;
  maximum?: number;
  enum?: string[];
  default?: Json;
}

function settingsIn({ type, properties, enum: choices, default: fallback }: Schema, path: string[]): Setting[] {
  const isRect = properties && ['x', 'y', 'width', 'height'].every((key) => key in properties);
  // A rectangle in shares of the canvas cannot be set as one in pixels is.
  if (isRect) return properties.width.maximum === 1 ? [] : [{ path, type: 'rect' }];
  if (properties) return Object.entries(properties).flatMap(([key, child]) => settingsIn(child, [...path, key]));
  const kind = type === 'integer' ? 'number' : type;
  return kind === 'number' || kind === 'boolean' || kind === 'string' ? [{ path, type: kind, choices, fallback }] : [];
}

/** Drawn from the bot's own schema, so that any bot gets a form and a new key needs no work here. */
export function settingsOf(shape: z.ZodRawShape): Setting[] {
  const schema = z.toJSONSchema(z.object(shape), { io: 'input', unrepresentable: 'any' }) as Schema;
  return [
    { path: ['page', 'url'], type: 'string' },
    { path: ['page', 'canvas'], type: 'string' },
    ...settingsIn(schema, []),
  ];
}
