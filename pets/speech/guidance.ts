/** It comes with every request to the model, from an instructions file or else from the MCP handshake, so each word costs. */
export const GUIDANCE =
  "Call `openpets_say` when a long task is done, you are blocked or a review is due, a few times a task at most. Leave out code, logs, paths, URLs, secrets and the user's words.";
