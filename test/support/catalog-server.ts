import { createServer } from 'node:http';
import { packFiles, sheetImage, zipOf } from './packs';

const SITE = 'https://openpets.dev/pets';

/** The public catalog's files, on loopback. A route is bytes, JSON, or a function that is given the response. */
export async function serveCatalog(scratch, ids = ['tofu', 'mochi']) {
  const pets = ids.map((id) => ({
    id,
    displayName: id.toUpperCase(),
    description: `About ${id}.`,
    thumbnail: `${SITE}/${id}/thumb.webp`,
    zip: `https://zip.openpets.dev/pets/${id}/${id}.zip`,
  }));
  const routes = {
    '/pets/catalog.v3.json': {
      version: 3,
      search: `${SITE}/catalog.v3/search.json`,
      pages: [`${SITE}/catalog.v3/page-000.json`],
    },
    '/pets/catalog.v3/search.json': { pages: [`${SITE}/catalog.v3/search-page-000.json`] },
    '/pets/catalog.v3/search-page-000.json': {
      pets: pets.map(({ id, displayName }) => ({ id, displayName, searchText: id, catalogPage: 0 })),
    },
    '/pets/catalog.v3/page-000.json': { pets },
    '/pets/catalog.v2.json': { version: 2, pets },
  };
  for (const id of ids) {
    routes[`/pets/${id}/thumb.webp`] = await sheetImage(96, 104);
    routes[`/pets/${id}/${id}.zip`] = await zipOf(await packFiles({ id, displayName: id.toUpperCase() }));
  }
  const requests = [];
  const server = createServer(({ url }, response) => {
    const route = routes[url];
    requests.push(url);
    if (typeof route === 'function') route(response);
    else response.writeHead(route ? 200 : 404).end(Buffer.isBuffer(route) ? route : JSON.stringify(route));
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const stop = () => server.close().closeAllConnections();
  scratch.cleanUps.push(stop);
  scratch.env.OPENPETS_CATALOG_MIRROR = `http://127.0.0.1:${server.address().port}`;
  return { routes, requests, pets, stop };
}

/** Leaves the next request for a route unanswered. Gives its response once it comes, and what the route would send. */
export function holdRoute(routes, address) {
  const route = routes[address];
  const response = new Promise((resolve) => {
    routes[address] = (held) => {
      routes[address] = route;
      resolve(held);
    };
  });
  return { response, body: Buffer.isBuffer(route) ? route : JSON.stringify(route) };
}
