export const PROTOCOL = 'openpets-ipc';
export const PROTOCOL_VERSION = 1;

/** The desktop app's cap on a message, newline included. */
export const MAX_MESSAGE_BYTES = 16_384;

/** For the replies that only our own clients ask for, such as the session list. */
export const MAX_LARGE_MESSAGE_BYTES = 8 * 1024 * 1024;

export const MAX_HOOK_PAYLOAD_BYTES = 32 * 1024 * 1024;

/** How long a hook or plugin waits for the hub, before it leaves its event in the inbox. */
export const HOOK_DEADLINE_MS = 400;

export const LEASE_TTL_MS = 15_000;
