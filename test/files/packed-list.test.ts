import fc from 'fast-check';
import { expect, it } from 'vitest';
import { PackedList } from '../../src/files/packed-list.ts';

const { json } = fc.letrec((tie) => ({
  json: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(0, 1, 'a\nb', null, true),
    fc.array(tie('json'), { maxLength: 2 }),
    fc.dictionary(fc.constantFrom('a', 'to', '0', '__proto__'), tie('json'), { maxKeys: 2 }),
  ),
}));

it('gives back each value as it was pushed, with its keys in order', () => {
  const holds = (values: unknown[]) => {
    const list = new PackedList();
    for (const value of values) list.push(value);
    expect(JSON.stringify([...list])).toBe(JSON.stringify(values));
    expect(JSON.stringify(list.at(values.length - 1))).toBe(JSON.stringify(values.at(-1)));
    expect(list.at(values.length)).toBeNull();
  };
  fc.assert(fc.property(fc.array(json, { minLength: 1, maxLength: 600, size: 'max' }), holds), { numRuns: 40 });
});

it('hands its pages over, and keeps what an object held although it is changed later', () => {
  const pages: Uint8Array[] = [];
  const list = new PackedList((page) => pages.push(page));
  const reused = { inner: { count: 0 }, same: [1] };
  for (; reused.inner.count < 300; reused.inner.count++) list.push(reused);
  list.end();
  expect([...list]).toEqual([]);
  expect([...new PackedList(pages)]).toEqual(
    Array.from({ length: 300 }, (_, count) => ({ inner: { count }, same: [1] })),
  );
});
