import { z } from 'zod';
import { POP_UP_KEYS } from '../src/host/pop-ups.ts';
import { MODULE_NAME } from '../src/host/user-bot.ts';
import { KITS } from '../src/kits/registry.ts';
import { commonSchema } from '../src/profile/profile.ts';

/** The JSON Schema of `profile.json`, drawn from the checks that a profile really meets. */
export async function profileJsonSchema(): Promise<object> {
  const definitions = await Promise.all(Object.values(KITS).map(async (load) => (await load()).kit.bot()));
  const bundled = definitions.map(({ name, settings }) =>
    z.strictObject({ ...commonSchema.shape, ...POP_UP_KEYS, ...settings, bot: z.literal(name) }),
  );
  // The keys of a user's own bot are known only to its module.
  const own = z.looseObject({ ...commonSchema.shape, ...POP_UP_KEYS, bot: z.string().regex(MODULE_NAME) });
  const schema = z.toJSONSchema(z.union([...bundled, own]), {
    io: 'input',
    target: 'draft-7',
    override({ jsonSchema }) {
      // Some editors read a pattern without Unicode classes, and would mark every name as wrong.
      if (jsonSchema.pattern?.includes('\\p{')) delete jsonSchema.pattern;
    },
  });
  return { title: 'Reelbot profile', allowComments: true, allowTrailingCommas: true, ...schema };
}
