import type { Command } from 'commander';

/** A line for each command, alias, argument and flag. */
export function commandLines(command: Command, name = command.name()): string[] {
  return [
    name,
    ...command.aliases().map((alias) => `${name} alias ${alias}`),
    ...command.registeredArguments.map((_, at) => `${name} argument ${at + 1}`),
    ...command.options.map(({ flags }) => `${name} ${flags.replace(/<.*>/, '<value>').replace(/\[.*\]/, '[value]')}`),
    ...command.commands.flatMap((child) => commandLines(child, `${name} ${child.name()}`)),
  ];
}

/** What must be typed for each command to run at all. */
export function demandsOf(command: Command, name = command.name()): string[] {
  return [
    ...command.registeredArguments.flatMap(({ required }, at) => (required ? `${name} argument ${at + 1}` : [])),
    ...command.options.flatMap(({ mandatory, long }) => (mandatory ? `${name} ${long}` : [])),
    ...command.commands.flatMap((child) => demandsOf(child, `${name} ${child.name()}`)),
  ];
}
