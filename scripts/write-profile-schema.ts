// npm run schema
import { writeFileSync } from 'node:fs';
import { profileJsonSchema } from './profile-schema.ts';

writeFileSync(new URL('../profile.schema.json', import.meta.url), JSON.stringify(await profileJsonSchema()));
