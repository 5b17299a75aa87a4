// What the user did in each recording, as the states that its rows must go through. `|` separates runs.
// A tool stays on show for a second, so `thinking` follows it where the model took longer.
// A run that does not end in `gone` sent no goodbye; the hub then sees its process end.

const TESTS_PASS = 'idle thinking testing passed success gone';
const GREETS = 'idle thinking success gone';
/** Reads, edits, runs a passing and a failing test, and calls our own tool, which shows nothing. */
const BASIC = 'thinking working editing testing passed failed';

export const TIMELINES = {
  'claude/basic': `idle ${BASIC} success gone`,
  'claude/api-error-forms': 'error | error | error',
  'claude/api-error-interactive': 'idle thinking error thinking error thinking error thinking error gone',
  // Four failures whose hook Claude did not wait for, then a retry that works.
  'claude/api-error': `${'idle thinking gone | '.repeat(4)}${GREETS}`,
  // Asynchronous hooks, which lose and reorder events: no Stop ever came, so there is no success.
  'claude/async-hooks':
    'idle thinking testing gone | idle thinking working editing testing passed gone | idle thinking working testing passed gone | idle gone | idle gone | idle thinking gone | idle thinking gone',
  'claude/async-order': 'thinking success',
  // A test, /compact, /clear, a short turn, and a background subagent that outlives the first Stop.
  'claude/compact-clear-exit':
    'idle thinking testing passed success working idle gone idle thinking success thinking working working+1 testing+1 passed testing thinking success gone',
  'claude/config-hooks-memory': 'thinking | thinking | thinking',
  'claude/config-live': 'thinking success gone',
  'claude/config-mcp': 'idle | idle | idle',
  'claude/config-project-approval': ` | ${GREETS}`,
  'claude/hook-failures': `${TESTS_PASS} | ${TESTS_PASS} | ${TESTS_PASS} | idle thinking testing passed success thinking success gone`,
  'claude/hook-forms': TESTS_PASS,
  'claude/hook-silent': 'idle thinking testing passed success thinking success gone',
  'claude/interrupt-signal': 'idle thinking testing gone | idle thinking testing gone',
  'claude/interrupt': 'idle thinking idle thinking testing idle gone',
  'claude/large-write': 'idle thinking editing thinking success gone',
  'claude/mcp-always-load': GREETS,
  'claude/older-version': `${TESTS_PASS} | `,
  'claude/permission-denied': 'idle thinking testing waiting idle thinking testing waiting idle gone',
  // Approves a slow test, answers a question, then approves two of our own tools.
  'claude/permission-granted':
    'idle thinking testing waiting testing passed success thinking working waiting working thinking success thinking waiting thinking waiting thinking success gone',
  'claude/permission-headless':
    'idle thinking testing waiting thinking success gone | idle thinking waiting thinking waiting thinking success gone | idle thinking testing thinking success gone',
  // Without the Interrupt hook: approves, denies, then presses Esc. Only the status file tells of all three.
  'claude/status-file':
    'idle thinking running waiting running success thinking running waiting idle thinking idle gone',
  'claude/subagent-foreground':
    'idle thinking working working+1 testing+1 working+1 passed working success gone',
  'claude/subagent': 'idle thinking working working+1 testing+1 passed testing thinking success gone',

  'opencode/basic': `idle ${BASIC} success gone`,
  'opencode/api-error': `idle thinking error gone | ${GREETS}`,
  'opencode/auto-compact': TESTS_PASS,
  'opencode/config': GREETS,
  'opencode/interrupt-signal': 'idle thinking testing',
  'opencode/interrupt': 'idle thinking testing idle thinking idle gone',
  'opencode/large-write': 'idle thinking editing thinking success gone',
  'opencode/permission-denied': 'idle thinking testing waiting testing idle gone',
  // Approves a test, answers a question, then compacts, which is no success.
  'opencode/permission-granted':
    'idle thinking testing waiting testing passed thinking success thinking working waiting working success working idle gone',
  'opencode/permission-headless':
    'idle thinking testing waiting testing idle gone | idle thinking testing waiting testing passed success gone',
  // In the first run another plugin's throw fails the tool, so the tests give no verdict.
  'opencode/plugin-failures': `idle thinking testing success gone | ${TESTS_PASS}`,
  'opencode/subagent': 'idle thinking working working+1 testing+1 working+1 passed working success gone',
  'opencode/tool-error': 'idle thinking editing thinking success gone',
  'opencode/unseeded': `${GREETS} | ${GREETS}`,

  // Version 2 calls our tool from inside its own `execute` tool.
  'opencode2/basic': `${BASIC} working success gone`,
  'opencode2/api-error': 'thinking error gone',
  'opencode2/config': 'thinking success gone',
  // Approves, rejects, then approves and presses Esc.
  'opencode2/permission-interrupt':
    'idle thinking testing waiting testing passed success thinking testing waiting testing idle thinking testing waiting testing idle gone',
  'opencode2/service':
    'thinking testing passed success success&idle success&thinking success&testing passed success&success success gone',
  'opencode2/subagent': 'thinking working working+1 testing+1 working+1 passed working success gone',

  // Pi shows each model call that follows a tool as work.
  'pi/basic':
    'idle thinking working editing working testing working passed testing working failed success gone',
  'pi/api-error': `idle thinking error gone | ${GREETS}`,
  'pi/command-compact-new-exit':
    'idle thinking testing passed working success thinking success gone idle gone idle gone',
  'pi/config': 'idle gone | idle gone',
  'pi/extension-failures': `idle thinking testing working success gone | ${GREETS}`,
  'pi/interrupt-signal': 'idle thinking testing | idle thinking testing working idle gone',
  'pi/interrupt': 'idle thinking testing working idle thinking idle gone',
  'pi/large-write': 'idle thinking editing working success gone',
  'pi/mcp-codemode': 'idle thinking working testing working passed success gone',
  'pi/permission-denied': 'idle thinking testing waiting testing working success gone',
  'pi/permission-granted': 'idle thinking testing waiting testing passed working success gone',

  // Codex gives no test verdict.
  'codex/turn-interactive':
    'idle thinking editing testing thinking waiting thinking running waiting running success',
  'codex/turn-headless': 'idle thinking editing testing thinking running waiting success gone',
  'codex/decline-and-interrupt': 'thinking running waiting idle thinking running idle gone',
  'codex/tool-errors': 'idle thinking editing success gone',
  // Here and for the next two agents: a prompt whose model call fails, which only the log tells, then one that works.
  'codex/model-error': 'idle thinking error thinking success gone',
  'codex/two-sessions-shared-daemon':
    'idle thinking success success&idle success&thinking success&testing success&thinking success&success success gone',

  'gemini/turn-interactive':
    'idle thinking working editing waiting editing testing waiting testing passed waiting testing failed waiting thinking waiting thinking running waiting running success gone',
  'gemini/turn-headless': 'idle thinking working editing testing passed failed thinking running success gone',
  // Declines, interrupts an approved command, then interrupts the model. No process is replayed to show the approval.
  'gemini/decline-and-interrupt':
    'idle thinking running waiting idle thinking running waiting idle thinking idle gone',
  'gemini/tool-errors': 'idle thinking editing thinking success gone',
  'gemini/model-error': 'idle thinking error thinking success gone',

  'copilot/turn-interactive':
    'idle thinking working editing waiting editing testing waiting testing passed waiting testing failed thinking waiting thinking running waiting running success gone',
  'copilot/turn-headless':
    'idle thinking working editing testing passed failed thinking running success gone',
  'copilot/turn-headless-pascalcase':
    'idle thinking working editing testing passed failed thinking running success gone',
  'copilot/via-project-claude-settings': 'idle working editing testing running success',
  'copilot/decline-then-approve':
    'idle thinking running waiting idle thinking running waiting running success gone',
  'copilot/interrupt': 'idle thinking running waiting running idle gone',
  'copilot/tool-errors': 'idle thinking editing thinking success gone',
  'copilot/model-error': 'idle thinking error gone',
  'copilot/model-error-interactive': 'idle thinking error thinking success gone',
};
