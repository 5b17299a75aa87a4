import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

/** Takes pushes on loopback. `answer` is given each response. */
export async function receivePushes(scratch) {
  const receiver = { requests: [], answer: (response) => response.end() };
  const server = createServer(async (request, response) => {
    const { method, url, headers } = request;
    receiver.requests.push({ method, url, headers, body: await text(request) });
    receiver.answer(response);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const stop = () => server.close().closeAllConnections();
  scratch.cleanUps.push(stop);
  return Object.assign(receiver, { host: `127.0.0.1:${server.address().port}`, stop });
}
