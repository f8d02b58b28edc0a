import { InputError } from '../core/errors.ts';
import { ErrandsGame, type ErrandsOptions, type ErrandsRecord } from './errands/game.ts';
import type { ArenaGame } from './game.ts';
import { IdleGame, type IdleOptions, type IdleRecord } from './idle/game.ts';
import { MolesGame, type MolesOptions, type MolesRecord } from './moles/game.ts';
import { PondGame } from './pond/game.ts';
import type { PondOptions } from './pond/options.ts';
import type { PondRecord } from './pond/rules.ts';
import type { SiegeOptions } from './siege/battles.ts';
import { SiegeGame, type SiegeRecord } from './siege/game.ts';
import { TablesGame } from './tables/game.ts';
import type { TablesOptions } from './tables/options.ts';
import type { TablesRecord } from './tables/record.ts';

/** The options and the record of each game, by name. */
interface Games {
  siege: { options: SiegeOptions; record: SiegeRecord };
  moles: { options: MolesOptions; record: MolesRecord };
  tables: { options: TablesOptions; record: TablesRecord };
  errands: { options: ErrandsOptions; record: ErrandsRecord };
  idle: { options: IdleOptions; record: IdleRecord };
  pond: { options: PondOptions; record: PondRecord };
}

export type GameName = keyof Games;
export type GameOptions<Name extends GameName = GameName> = { game?: Name } & Games[Name]['options'];
export type RecordOf<Name extends GameName> = Games[Name]['record'];

const GAMES: { [Name in GameName]: (options: GameOptions<Name>) => ArenaGame<RecordOf<Name>> } = {
  siege: (options) => new SiegeGame(options),
  tables: (options) => new TablesGame(options),
  moles: (options) => new MolesGame(options),
  errands: (options) => new ErrandsGame(options),
  idle: (options) => new IdleGame(options),
  pond: (options) => new PondGame(options),
};

export const DEFAULT_GAME = 'tables';

export function createGame<Name extends GameName = 'tables'>(options: GameOptions<Name>): ArenaGame<RecordOf<Name>> {
  const name = (options.game ?? DEFAULT_GAME) as Name;
  if (!Object.hasOwn(GAMES, name)) {
    throw new InputError(
      '--game',
      `there is no game called "${name}"`,
      `Choose from: ${Object.keys(GAMES).join(', ')}.`,
    );
  }
  return GAMES[name](options);
}
