import { checkShape } from '../../files/schema.ts';
import * as host from '../../host/load-bot.ts';
import { loadPanels } from '../../kits/registry.ts';
import { HttpError } from '../http.ts';

export async function kitRoute({ name, body }: { name: string; body: unknown }): Promise<unknown> {
  const route = (await loadPanels()).find(({ routes = {} }) => Object.hasOwn(routes, name))?.routes?.[name];
  if (!route) throw new HttpError(404, 'There is no such call.');
  return route.run(checkShape(name, route.input, body) as never, host);
}
