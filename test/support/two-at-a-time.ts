/** Does the work for each item, in order, with two under way at once: one for each core of a CI machine. */
export async function twoAtATime<Item>(items: Item[], work: (item: Item) => Promise<void>): Promise<void> {
  const waiting = items.values();
  const takeEach = async (): Promise<void> => {
    for (const item of waiting) await work(item);
  };
  await Promise.all([takeEach(), takeEach()]);
}
