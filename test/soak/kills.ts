// npm run soak:kill -- [KILLS] [SEED]
import { killRepeatedly } from '../support/kills.ts';
import '../support/kits.ts';

const [kills = 100, seed = 1] = process.argv.slice(2).map(Number);
const { rounds, mostLostMs } = await killRepeatedly(kills, seed);
console.log(`${kills} kills: all ${rounds} rounds reported saved were there, and every recording verified.`);
console.log(`At most the last ${mostLostMs} ms of a recording were lost.`);
