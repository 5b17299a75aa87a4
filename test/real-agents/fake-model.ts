import { createServer } from 'node:http';
import { text as readText } from 'node:stream/consumers';
import { DIALECTS } from './model-dialects';

/**
 * A scripted model on loopback. A prompt names its script with `LAB_<name>`, and the number of replies since then is
 * the step. A step is `{ tool, input }`, `{ text }`, `{ status }` for an API error, or a function that gives one.
 * A reply may state the request's `tokens`. An error may have `headers`, and `error` for fields of its body.
 */
export class FakeModel {
  scripts = new Map();
  /** Steps for requests that are no part of a turn, by a pattern that finds them. */
  asides = new Map();
  requests = [];
  calls = 0;

  static async start(scratch) {
    const model = new FakeModel();
    const server = createServer((request, response) => void model.answer(request, response));
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
    scratch.cleanUps.push(() => server.close().closeAllConnections());
    model.url = `http://127.0.0.1:${server.address().port}`;
    return model;
  }

  /** Gives the prompt that plays these steps. */
  script(...steps) {
    const marker = `LAB_${this.scripts.size}x`;
    this.scripts.set(marker, steps);
    return marker;
  }

  async answer(request, response) {
    const raw = await readText(request).catch(() => '');
    const dialect = DIALECTS.find(({ route }) => route.test(request.url));
    if (!dialect || !raw) return response.writeHead(404).end('{}');
    this.requests.push(raw);
    const step = await this.stepFor(dialect, JSON.parse(raw));
    if (step.status) {
      const error = {
        type: 'error',
        error: {
          type: 'invalid_request_error',
          code: step.status,
          message: 'scripted failure',
          ...step.error,
        },
      };
      return response
        .writeHead(step.status, { 'content-type': 'application/json', ...step.headers })
        .end(JSON.stringify(error));
    }
    this.calls += 1;
    const events = dialect.reply(step, `call_${this.calls}`).map((event) => {
      if (typeof event === 'string') return `data: ${event}\n\n`;
      return `${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`;
    });
    return response.writeHead(200, { 'content-type': 'text/event-stream' }).end(events.join(''));
  }

  stepFor(dialect, body) {
    for (const [pattern, step] of this.asides) if (pattern.test(JSON.stringify(body))) return step();
    const messages = dialect.messages(body);
    const markers = new RegExp([...this.scripts.keys()].join('|'), 'g');
    const markerOf = (message) =>
      message.role === 'user' ? JSON.stringify(message).match(markers)?.at(-1) : undefined;
    const start = messages.findLastIndex(markerOf);
    // Titles and summaries are asked for on the side, and take no step.
    const isAside =
      !/"(?:tools|additional_tools)"(?!:\[\])/.test(JSON.stringify(body)) ||
      /detailed summary/.test(JSON.stringify(messages.at(-1)));
    if (isAside || start === -1) return { text: 'A side answer.' };
    const step = this.scripts.get(markerOf(messages[start]))?.[
      messages.slice(start).filter(dialect.isReply).length
    ];
    return (typeof step === 'function' ? step() : step) ?? { text: 'All done.' };
  }
}

/** A step that is never answered, for a turn that is to be interrupted. */
export const HANG = () => new Promise(() => undefined);

/** A step that the model holds back until `release` is called. `isReached` says that the agent has asked for it. */
export function held(step = undefined) {
  const hold = () => {
    hold.isReached = true;
    return released.then(() => step ?? { text: 'All done.' });
  };
  const released = new Promise((release) => Object.assign(hold, { release, isReached: false }));
  return hold;
}
