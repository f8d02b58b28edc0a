import { defineScript, text } from 'reelbot';

export default defineScript({
  name: 'next-match',
  locators: {
    start: text('New battle').in({ x: 130, y: 370, width: 270, height: 58 }),
    leave: text('Main menu').in({ x: 540, y: 562, width: 200, height: 46 }),
  },
  async play(game) {
    await game.forever(async () => {
      const button = await game.waitForFirst(['start', 'leave'], { timeoutMs: Number.POSITIVE_INFINITY });
      // The monitor needs the result screen for long enough to read its stats.
      if (button === 'leave') await game.sleep(4000);
      if (await game.sees(button)) await game.click(button);
      await game.waitForGone(button);
    });
  },
});
