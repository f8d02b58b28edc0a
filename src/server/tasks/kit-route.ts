import { checkShape } from '../../files/schema.ts';
import { HttpError } from '../http.ts';
import { loadPanels } from '../panels.ts';

export async function kitRoute({ name, body }: { name: string; body: unknown }): Promise<unknown> {
  const route = (await loadPanels()).find(({ routes = {} }) => Object.hasOwn(routes, name))?.routes?.[name];
  if (!route) throw new HttpError(404, 'There is no such call.');
  return route.run(checkShape(name, route.input, body) as never);
}
