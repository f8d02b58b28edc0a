import type { KitWithTemplates } from '../authoring/pictures/template-rules.ts';
import type { KitWithPastSessions } from '../cli/commands/history.ts';
import type { KitWithCommands } from '../cli/program.ts';
import type { KitWithHistory } from '../live/session/history.ts';
import type { KitWithPanel } from '../server/panels.ts';

/** A bundled bot, with all that only its game needs. Only `bot` is required, and each part is loaded when it is wanted. */
export type Kit = KitWithHistory & KitWithTemplates & KitWithPanel & KitWithCommands & KitWithPastSessions;
