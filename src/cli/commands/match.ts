import { type Command, InvalidArgumentError } from 'commander';
import { describeError, InputError } from '../../core/errors.ts';
import { formatRect } from '../../core/geometry.ts';
import type { Image } from '../../core/image.ts';
import type { Match, MatchOptions, Template } from '../../vision/match/index.ts';
import { examples, JSON_FLAG, numberBetween, parseRegion } from '../options.ts';
import { printJson } from '../output.ts';

interface Flags extends MatchOptions {
  all?: boolean;
  json?: boolean;
}

function parseScales(text: string): MatchOptions['scales'] {
  const scale = numberBetween(0.05, 20);
  const ends = text.split('-');
  if (ends.length === 1) return text.split(',').map(scale);
  const [from, to] = ends.map(scale);
  if (ends.length > 2 || from > to)
    throw new InvalidArgumentError('Give a list such as 1,1.5 or a range such as 0.8-1.25.');
  return { from, to };
}

function describe({ found, score, region, scale, reason }: Match): string {
  const place = `${formatRect(region)}, score ${score.toFixed(3)}${scale === 1 ? '' : `, scale ${scale.toFixed(2)}`}`;
  if (found) return `Found ${place}`;
  return `Not found: ${reason}.${score > 0 ? ` The best place is ${place}` : ''}`;
}

async function run(templatePath: string, imagePath: string, { all, json, ...options }: Flags): Promise<void> {
  const { readImage } = await import('../../vision/image-file.ts');
  const matcher = await import('../../vision/match/index.ts');
  const prepare = (picture: Image): Template => {
    try {
      return new matcher.Template(picture);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      throw new InputError(
        templatePath,
        describeError(error),
        'Only pixels with an alpha of 255 are matched: keep some.',
      );
    }
  };
  const template = prepare(await readImage(templatePath));
  const image = await readImage(imagePath);
  const matches = all ? matcher.matchAll(template, image, options) : [];
  if (json) printJson(all ? matches : matcher.match(template, image, options));
  else console.log((matches.length > 0 ? matches : [matcher.match(template, image, options)]).map(describe).join('\n'));
}

export function addMatchCommand(program: Command): void {
  program
    .command('match')
    .description('find a template in an image')
    .argument('<template>', 'the picture to look for; pixels that are not fully opaque are ignored')
    .argument('<image>', 'the picture to look in')
    .option('--region <x,y,w,h>', 'search only this part of the image', parseRegion)
    .option('--threshold <score>', 'the lowest score that counts (default: 0.75)', numberBetween(0, 1))
    .option('--scales <list|range>', 'template sizes to try, such as 1,1.5 or 0.8-1.25', parseScales)
    .option('--any-light', 'accept changed brightness, contrast and colour cast')
    .option('--tolerance <factor>', 'multiply the differences that confirming allows', numberBetween(0.1, 100))
    .option('--exact', 'refuse a badge, a hover tint, a pulse and the like')
    .option('--confirm', 'check details even with --any-light')
    .option('--no-confirm', 'go by the score alone')
    .option('--all', 'list every match, best first')
    .option(...JSON_FLAG)
    .addHelpText(
      'after',
      examples('bot match button.png screen.png --json', 'bot match bobber.png lake.png --scales 0.7-1.6 --any-light'),
    )
    .action(run);
}
