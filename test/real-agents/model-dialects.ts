// The four streaming APIs that the agents speak, each with one reply to a request.

const anthropic = {
  route: /\/v1\/messages(?:\?|$)/,
  messages: (body) => body.messages,
  isReply: ({ role }) => role === 'assistant',
  reply: ({ tool, input, text, tokens = 10 }, id) => [
    {
      type: 'message_start',
      message: {
        id: `msg_${id}`,
        type: 'message',
        role: 'assistant',
        model: 'm',
        content: [],
        usage: { input_tokens: tokens, output_tokens: 1 },
      },
    },
    {
      type: 'content_block_start',
      index: 0,
      content_block: tool
        ? { type: 'tool_use', id: `toolu_${id}`, name: tool, input: {} }
        : { type: 'text', text: '' },
    },
    {
      type: 'content_block_delta',
      index: 0,
      delta: tool
        ? { type: 'input_json_delta', partial_json: JSON.stringify(input) }
        : { type: 'text_delta', text },
    },
    { type: 'content_block_stop', index: 0 },
    {
      type: 'message_delta',
      delta: { stop_reason: tool ? 'tool_use' : 'end_turn' },
      usage: { output_tokens: 5 },
    },
    { type: 'message_stop' },
  ],
};

const chatCompletions = {
  route: /\/chat\/completions/,
  messages: (body) => body.messages,
  isReply: ({ role }) => role === 'assistant',
  reply({ tool, input, text, tokens = 10 }, id) {
    const chunk = { id, object: 'chat.completion.chunk', created: 1, model: 'm' };
    const call = {
      index: 0,
      id,
      type: 'function',
      function: { name: tool, arguments: JSON.stringify(input) },
    };
    const usage = { prompt_tokens: tokens, completion_tokens: 5, total_tokens: tokens + 5 };
    return [
      {
        ...chunk,
        choices: [
          { index: 0, delta: { role: 'assistant', ...(tool ? { tool_calls: [call] } : { content: text }) } },
        ],
      },
      { ...chunk, choices: [{ index: 0, delta: {}, finish_reason: tool ? 'tool_calls' : 'stop' }], usage },
      '[DONE]',
    ];
  },
};

const responses = {
  route: /\/responses/,
  messages: (body) => body.input,
  isReply: ({ role, type }) =>
    role === 'assistant' || type === 'function_call' || type === 'custom_tool_call',
  reply({ tool, namespace, input, text, tokens = 10 }, id) {
    const call =
      typeof input === 'string'
        ? { type: 'custom_tool_call', input }
        : { type: 'function_call', arguments: JSON.stringify(input) };
    const item = tool
      ? { ...call, call_id: id, name: tool, namespace }
      : { type: 'message', role: 'assistant', content: [{ type: 'output_text', text }] };
    return [
      { type: 'response.created', response: { id } },
      { type: 'response.output_item.done', item },
      {
        type: 'response.completed',
        response: { id, usage: { input_tokens: tokens, output_tokens: 5, total_tokens: tokens + 5 } },
      },
    ];
  },
};

const gemini = {
  route: /:streamGenerateContent/,
  messages: (body) => body.contents,
  isReply: ({ role }) => role === 'model',
  reply: ({ tool, input, text }) => [
    {
      candidates: [
        {
          content: {
            role: 'model',
            parts: [tool ? { functionCall: { name: tool, args: input } } : { text }],
          },
          finishReason: 'STOP',
        },
      ],
      usageMetadata: { promptTokenCount: 10, candidatesTokenCount: 5, totalTokenCount: 15 },
    },
  ],
};

export const DIALECTS = [anthropic, chatCompletions, responses, gemini];
