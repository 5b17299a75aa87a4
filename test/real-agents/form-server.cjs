// An MCP server whose one tool, `ask`, shows the user a form.
const { createInterface } = require('node:readline');

const send = (message) => process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
const FORM = {
  message: 'Pick a size',
  requestedSchema: { type: 'object', properties: { size: { type: 'string', default: 'large' } } },
};

createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) return;
  if (method === 'initialize') {
    const serverInfo = { name: 'form', version: '1' };
    send({
      id,
      result: { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo },
    });
  } else if (method === 'tools/list') {
    send({
      id,
      result: {
        tools: [{ name: 'ask', description: 'Ask', inputSchema: { type: 'object', properties: {} } }],
      },
    });
  } else if (method === 'tools/call') {
    // The form's id carries the call's, which its answer then ends.
    send({ id: JSON.stringify([id]), method: 'elicitation/create', params: FORM });
  } else if (method) send({ id, error: { code: -32_601, message: 'Unknown method' } });
  else send({ id: JSON.parse(id)[0], result: { content: [{ type: 'text', text: 'Thanks' }] } });
});
