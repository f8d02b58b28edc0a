import { z } from 'zod';
import type { BotDefinition, CommandDefinition } from '../api/definition.ts';
import type { Command, Json } from '../core/bot.ts';
import { PLAIN_ISSUES } from '../core/schema-words.ts';
import { suggest } from '../files/suggest.ts';

/** The host carries these out itself, so they work on every bot. */
const HOST_COMMANDS = ['pause', 'resume', 'stop'];
/** A bot that declares no commands gets the rest of the line. */
const UNDECLARED_ARGS = { text: z.string().optional() };

type CommandDeclarations = Pick<BotDefinition, 'commands' | 'commandHelp' | 'reloadable' | 'windsDown'>;

/** A command that may go to the bot, or why it may not. A `note` is for the operator either way. */
export interface CheckedCommand {
  command?: Command;
  note?: string;
}

function commandsOf({ commands, reloadable }: CommandDeclarations): Record<string, CommandDefinition> {
  const standard = [...(reloadable ? ['reload'] : []), ...HOST_COMMANDS];
  return { ...commands, ...Object.fromEntries(standard.map((name) => [name, commands?.[name] ?? {}])) };
}

function argsOf(definition: CommandDeclarations, name: string): z.ZodRawShape | undefined {
  const known = commandsOf(definition);
  if (!definition.commands && (name !== 'stop' || definition.windsDown)) return UNDECLARED_ARGS;
  return Object.hasOwn(known, name) ? (known[name].args ?? {}) : undefined;
}

const isOptional = (schema: z.core.$ZodType): boolean => z.safeParse(schema, undefined).success;

function usage(name: string, args: z.ZodRawShape = {}): string {
  const words = Object.entries(args).map(([key, schema]) => (isOptional(schema) ? `[${key}]` : `<${key}>`));
  return [name, ...words].join(' ');
}

export function commandHelp(definition: CommandDeclarations): string {
  const usages = Object.entries(commandsOf(definition)).map(([name, { args }]) => usage(name, args));
  return definition.commandHelp ?? usages.join(', ');
}

/** With an argument, `stop` and `pause` are about a part of the game, and are left to the bot. */
export function isForWholeRun({ name: _, reason: __, ...args }: Command): boolean {
  return Object.keys(args).length === 0;
}

export function endsRun({ commands }: CommandDeclarations, command: Command): boolean {
  return command.name === 'stop' && (!commands?.stop || isForWholeRun(command));
}

function refusal(name: string, args: z.ZodRawShape, cause: string): CheckedCommand {
  return { note: `"${name}" was not carried out: ${cause}. Write: ${usage(name, args)}` };
}

export function checkCommand(definition: CommandDeclarations, { name, ...given }: Command): CheckedCommand {
  const [args, names] = [argsOf(definition, name), Object.keys(commandsOf(definition))];
  if (!args) return { note: `"${name}" is not a command. ${suggest(name, names)}` };
  if (args === UNDECLARED_ARGS) {
    const note = `"${name}" was passed on, but this bot declares no commands and may ignore it.`;
    return { command: { name, ...given }, note: names.includes(name) ? undefined : note };
  }
  const { data, error } = z.strictObject({ reason: z.string().optional(), ...args }).safeParse(given, PLAIN_ISSUES);
  if (data) return { command: { ...(data as Record<string, Json>), name } };
  const [{ path, message }] = error.issues;
  const isMissing = path.length > 0 && given[String(path[0])] === undefined;
  const wrong = `${path.length > 0 ? `its ${path.join('.')} is wrong. ` : ''}${message.replace(/\.$/, '')}`;
  return refusal(name, args, isMissing ? `it needs its ${String(path[0])}` : wrong);
}

/** What a typed word could mean, with the narrowest meaning first. */
function meaningsOf(word: string): Json[] {
  const truth = word === 'true' || word === 'false' ? [word === 'true'] : [];
  return [...(/^[-+]?\d*\.?\d+$/.test(word) ? [Number(word)] : []), ...truth, word];
}

/** Gives the line's words to the command's arguments in turn. One that is optional and does not fit is passed over. */
export function parseCommand(definition: CommandDeclarations, line: string): CheckedCommand {
  const [, typedName, typedArgs = ''] = /^\s*(\S+)\s*(.*?)\s*$/.exec(line) ?? [];
  if (!typedName) return {};
  const lower = typedName.toLowerCase();
  const name = Object.keys(commandsOf(definition)).find((known) => known.toLowerCase() === lower) ?? lower;
  const args = argsOf(definition, name);
  if (!args) return checkCommand(definition, { name });
  const given: Record<string, Json> = {};
  let rest = typedArgs;
  for (const [at, [key, schema]] of Object.entries(args).entries()) {
    if (rest === '') break;
    const word = at === Object.keys(args).length - 1 ? rest : rest.split(/\s/)[0];
    const value = meaningsOf(word).find((meaning) => z.safeParse(schema, meaning).success);
    if (value === undefined && isOptional(schema)) continue;
    given[key] = value ?? meaningsOf(word)[0];
    rest = rest.slice(word.length).trim();
  }
  // Whoever types "stop now" must not be left with a bot that goes on.
  if (name === 'stop' && /^\D+$/.test(rest)) rest = '';
  return rest === '' ? checkCommand(definition, { ...given, name }) : refusal(name, args, `it cannot take "${rest}"`);
}
