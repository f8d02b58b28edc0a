import type { Command } from 'commander';
import { addArenaCommand } from './arena.ts';
import { addMatchCommand } from './match.ts';

/** In the order that help lists them. A command imports its workflow only when it runs, which keeps startup quick. */
export const COMMANDS: ((program: Command) => void)[] = [addMatchCommand, addArenaCommand];
