import type { Command } from 'commander';

/** In the order that help lists them. A command imports its workflow only when it runs, which keeps startup quick. */
export const COMMANDS: ((program: Command) => void)[] = [];
