/** Stands for the text of an environment variable. Only the world that types it ever reads that. */
export class Secret {
  readonly name: string;

  constructor(name: string) {
    this.name = name;
  }

  toString(): never {
    throw new TypeError(`secret('${this.name}') has no text in a script. Give it to game.type by itself.`);
  }
}

/** For `game.type`. Only the name is ever written or shown. */
export function secret(name: string): Secret {
  if (typeof name === 'string' && /^[A-Za-z_]\w*$/.test(name)) return new Secret(name);
  // What was given may be the password itself, so it is not repeated.
  throw new RangeError("secret needs the name of an environment variable, such as secret('GAME_PASSWORD').");
}
