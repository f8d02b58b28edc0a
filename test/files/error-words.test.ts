import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { popUpSchema } from '../../src/api/script/pop-ups.ts';
import { InputError, RefusedError } from '../../src/core/errors.ts';
import { checkShape } from '../../src/files/schema.ts';
import { suggest } from '../../src/files/suggest.ts';
import { PAGE_WORDS } from '../../src/server/cures.ts';
import { asHttpError } from '../../src/server/http.ts';

describe('a cure', () => {
  it.each(Object.keys(PAGE_WORDS))('names no flag or command in the UI: %s', (kind) => {
    const ways = [{ heading: 'Run:', commands: ['npx bot replay --all'] }];
    const cure = {
      kind,
      what: 'name',
      name: 'ok',
      profile: 'p',
      command: 'bot approve',
      wholePage: 'page',
      keys: ['maxBets'],
      ways,
    };
    for (const error of [new InputError('here', 'it is wrong', cure), new RefusedError('It is wrong.', cure)]) {
      expect(error.message).toMatch(/--|`bot /);
      expect(asHttpError(error).message).not.toMatch(/--|`|undefined/);
    }
  });

  it("leaves the user's own text as it is", () => {
    const error = new InputError('labels.csv:2', 'it can never be "give --url"', 'Correct it.');
    expect(asHttpError(error).message).toBe(error.message);
  });
});

describe('a wrong value', () => {
  it.each([
    [z.number().min(1), 0, 'It must be 1 or more.'],
    [z.number().positive(), 0, 'It must be more than 0.'],
    [z.number().max(1), 2, 'It must be 1 or less.'],
    [z.int(), 1.5, 'It must be a whole number.'],
    [z.number(), null, 'It must be a number.'],
    [z.number().multipleOf(5), 7, 'It must be a multiple of 5.'],
    [z.boolean(), 1, 'It must be true or false.'],
    [z.string().min(1), '', 'It cannot be empty.'],
    [z.array(z.number()).length(2), [1], 'It must have exactly 2 items.'],
    [z.tuple([z.number()]), [1, 2], 'It must have at most 1 item.'],
    [z.object({}), [], 'It must be a group of keys in { }.'],
    [z.enum(['a', 'b']), 3, 'It must be "a" or "b".'],
    [z.union([z.number(), z.array(z.number())]), true, 'It must be a number or a list in [ ].'],
    [z.url(), 'game', 'It must be a web address.'],
    [z.string().regex(/^a$/), 'b', 'It is not written in the form that is needed.'],
    [z.number().refine((value) => value > 1), 0, 'It cannot have this value.'],
    [z.number().min(1, 'Count from one.'), 0, 'Count from one.'],
  ])('is put in plain words: %#', (schema, x, words) => {
    expect(() => checkShape('file', z.object({ x: schema }), { x })).toThrow(`file: "x" is wrong. ${words}\n`);
  });

  it.each([
    [{ x: 1, y: 2, text: 'OK' }, '"click.text" cannot go with "x", "y"\nRemove one or the other.'],
    [{ text: 'OK', regoin: {} }, '"click.regoin" is not a known key\nDid you mean "region"?'],
    [{ x: 1 }, '"click" is incomplete or wrong\nWith "x", its keys are "x", "y".'],
  ])('that could take several forms is held to the nearest: %j', (click, message) => {
    expect(() => checkShape('file', popUpSchema, { text: 'Sale', click })).toThrow(message);
  });

  it('is never suggested for itself', () => {
    expect(suggest('red', ['red', 'yellow'])).toBe('Use one of: yellow.');
    expect(() => checkShape('file', z.object({ x: z.number() }), { x: undefined })).toThrow('is missing\nAdd it.');
  });
});
