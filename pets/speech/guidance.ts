/** What a model is told about the tools, in the MCP handshake and in every instructions file. */
export const GUIDANCE = `The user keeps an OpenPets pet in their editor, and the \`openpets\` tools let you talk through it.

- Call \`openpets_say\` at a moment worth a glance: a long task is done, you are blocked, or a review is due.
- Write one plain sentence of at most 140 characters. Anyone near the screen can read it, so leave out code, logs, paths, URLs, secrets and the user's own words.
- Call \`openpets_react\` to change the pose without words.
- Call \`openpets_status\` only to find out whether the pet can be reached.
- A few calls per task are plenty. If one fails, carry on without it.`;
