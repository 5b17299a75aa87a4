import path from 'node:path';
import { allowedTools, SERVER_NAME, SIGNATURE, TOOL_NAMES } from '../../setup/common-entries';
import type { Entry, FileSpec } from '../../setup/entries';

/** The lowest priority, so that any rule of the user's own wins. */
const POLICY = `# ${SIGNATURE}. It lets the pet's three tools run without asking.
[[rule]]
mcpName = "${SERVER_NAME}"
toolName = ${JSON.stringify(TOOL_NAMES)}
decision = "allow"
priority = 0
`;

/** Gemini reads no policy from a project, and warns at every start of the list that release 0.1.0 wrote. */
export function allowTools(configFolder: string, settings: FileSpec): Entry[] {
  const file = path.join(configFolder, 'policies', 'openpets.toml');
  return [
    { kind: 'file', target: { file }, content: POLICY, signature: SIGNATURE },
    { ...allowedTools(settings, ['tools', 'allowed'], `mcp_${SERVER_NAME}_`), unwanted: true },
  ];
}
