import { type Fields, fieldsOf, parseJson } from '../../../pets/base/json';

/** The client that Kilo gives a plugin, as far as we use it. */
export interface Client {
  // Its own way to subscribe ignores the in-process route, and would send Kilo's password to whatever has port 4096.
  _client: {
    get(request: { url: string; parseAs: 'stream'; signal: AbortSignal }): Promise<{ data?: unknown }>;
  };
}

const FIELD = 'data:';

/** Kilo's own questions, such as the one after a plan, reach no plugin. They are in the stream that its UI reads. */
export async function* questionEvents(client: Client, signal: AbortSignal): AsyncGenerator<Fields> {
  const { data } = await client._client.get({ url: '/global/event', parseAs: 'stream', signal });
  if (!(data instanceof ReadableStream)) return;
  let rest = '';
  for await (const text of data.pipeThrough(new TextDecoderStream(), { signal })) {
    const lines = (rest + text).split('\n');
    rest = lines.pop() ?? '';
    // Most lines are pieces of a reply, and not worth parsing.
    for (const line of lines.filter((each) => each.includes('"type":"question.')))
      yield fieldsOf(fieldsOf(parseJson(line.slice(FIELD.length))).payload);
  }
}
