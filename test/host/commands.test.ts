import { describe, expect, it } from 'vitest';
import { z } from '../../src/api/index.ts';
import { checkCommand, commandHelp, parseCommand } from '../../src/host/commands.ts';
import { tablesBot } from '../../src/kits/tables/bot/index.ts';

const shop = {
  commands: { buy: { args: { count: z.int().min(1), item: z.string() } }, greedy: { args: { on: z.boolean() } } },
};

describe('a typed line', () => {
  it.each([
    [tablesBot, ' Pause 2 ', { name: 'pause', table: 2 }],
    [tablesBot, 'patterns 3 bbp-p; BPB-B', { name: 'patterns', table: 3, text: 'bbp-p; BPB-B' }],
    [tablesBot, 'patterns BBP-P', { name: 'patterns', text: 'BBP-P' }],
    [tablesBot, 'stop 2', { name: 'stop', table: 2 }],
    [shop, 'buy 3 7 up', { name: 'buy', count: 3, item: '7 up' }],
    [shop, 'buy 3 7', { name: 'buy', count: 3, item: '7' }],
    [shop, 'greedy true', { name: 'greedy', on: true }],
    [shop, 'pause', { name: 'pause' }],
    [shop, 'stop now', { name: 'stop' }],
    [{}, 'resume', { name: 'resume' }],
  ])('is split by the arguments that the bot declares: %#', (definition, line, command) => {
    expect(parseCommand(definition, line)).toEqual({ command });
  });

  it.each([
    [shop, 'by 3 hats', /"by" is not a command. Did you mean "buy"\?/],
    [shop, 'buy', /it needs its count. Write: buy <count> <item>/],
    [shop, 'buy some hats', /its count is wrong. It must be a number. Write: buy/],
    [shop, 'buy 0 hats', /its count is wrong. It must be (1 or more|more than 0). Write: buy/],
    [shop, 'stop 2', /"stop" was not carried out: it cannot take "2"/],
    [{}, 'stop 2', /it cannot take "2"/],
    [{}, '  ', /^undefined$/],
  ])('is answered when it cannot be carried out: %#', (definition, line, note) => {
    const checked = parseCommand(definition, line);
    expect([checked.command, String(checked.note)]).toEqual([undefined, expect.stringMatching(note)]);
  });

  it('reaches a bot that declares no commands as one text, with a word to the operator', () => {
    expect(parseCommand({}, 'dance 2 slowly')).toEqual({
      command: { name: 'dance', text: '2 slowly' },
      note: expect.stringContaining('may ignore it'),
    });
  });
});

it('a command from the UI meets the same checks', () => {
  expect(checkCommand(shop, { name: 'stop', table: 2 })).toEqual({ note: expect.stringContaining('not carried out') });
  expect(commandHelp(shop)).toBe('buy <count> <item>, greedy <on>, pause, resume, stop');
});
