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
  // Without the Interrupt hook: closes a start-up dialog, approves, denies, then presses Esc. Only the status file tells.
  'claude/status-file':
    'idle waiting idle thinking running waiting running success thinking running waiting idle thinking idle gone',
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
  'kilo/basic': 'idle thinking editing thinking testing waiting testing passed thinking success gone',
  'kilo/api-error': 'thinking error',
  'kilo/background-subagent': 'thinking working working+1 working thinking success',
  'kilo/compact-and-shell': 'thinking success working idle working idle gone',
  'kilo/goal': 'thinking success',
  'kilo/interrupt-early': 'thinking idle',
  'kilo/interrupt-retry': 'thinking idle',
  'kilo/permission-denied': 'thinking running waiting running idle',
  'kilo/permission-feedback': 'thinking running waiting running thinking success',
  'kilo/plan-dismissed': 'idle thinking editing thinking working waiting thinking idle',
  'kilo/plan-new-session':
    'thinking editing working waiting thinking thinking&idle thinking&working thinking&thinking success&thinking success&success',
  'kilo/question-dismissed': 'thinking working waiting working idle',
  'kilo/queued-prompt': 'thinking success',
  'kilo/subagent':
    'thinking working working+1 running+1 waiting+1 running+1 working+1 working thinking success',
  // A suggestion blocks nothing, and Kilo itself goes idle.
  'kilo/suggestion-accepted': 'idle thinking working thinking success working thinking success',
  'kilo/suggestion-ignored': 'thinking working thinking success thinking success',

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

  // Dialogs. Where a run of Claude begins with a wait, it asks at start-up about its default mode.
  'claude/startup-nudge': 'idle waiting idle',
  'claude/question': 'idle thinking working waiting working thinking success thinking working waiting idle',
  'claude/plan-approval':
    'idle thinking editing working waiting idle thinking working waiting working thinking success',
  'claude/mcp-form': 'idle thinking working waiting working success thinking working waiting working success',
  'claude/auto-mode-unavailable': 'idle thinking running waiting running success',
  'claude/prompt-during-approval': 'idle thinking running waiting running success',
  'claude/sdk-approval': 'idle thinking running waiting running working waiting working success gone',
  'claude/approval-behind-own-dialog': 'idle thinking running waiting running success',
  'codex/question-esc': 'thinking waiting idle',
  'codex/async-answer': 'idle thinking waiting working thinking success',
  'codex/async-unanswered': 'thinking waiting thinking success',
  'codex/plan-approve': 'idle thinking waiting working waiting thinking success',
  'codex/plan-none': 'thinking success',
  'codex/plan-queued': 'thinking success',
  'gemini/question': 'thinking working waiting working thinking success',
  'gemini/question-dismissed': 'thinking working waiting idle',
  'gemini/plan-approval': 'thinking working waiting working thinking success',
  'gemini/loop-dialog-keep': 'thinking working waiting idle',
  'gemini/loop-dialog-disable': 'thinking working waiting thinking success',
  'gemini/loop-dialog-text': 'thinking waiting idle',
  'gemini/loop-recovers': 'thinking working thinking success',
  'copilot/question': 'idle thinking working waiting working thinking success',
  'copilot/plan-approval': 'thinking waiting working thinking success',
  'copilot/plan-dismissed': 'thinking waiting idle',
  'opencode/question-dismissed': 'idle thinking working waiting working idle',
  'opencode/plan-approval': 'idle thinking working waiting working success',
  'opencode2/question': 'idle thinking working waiting working success',
  'opencode2/question-dismissed': 'idle thinking working waiting working idle',
  'opencode2/mcp-form': 'idle thinking working waiting working success',
  'opencode2/mcp-form-dismissed': 'idle thinking working waiting working success',
  'pi/startup-dialog-before': 'waiting thinking idle gone',
  'pi/startup-dialog-after': 'idle waiting thinking idle',
  'pi/dialog-before-agent-start-before': 'idle waiting thinking idle thinking success',
  'pi/dialog-agent-settled-after': 'idle thinking waiting thinking success',
  'pi/dialog-outlives-run': 'idle thinking waiting thinking success',
  'pi/dialog-timeout': 'idle thinking running waiting running working success',

  // The user's own dialogs, such as /model, are no wait. Neither is the one that follows a rate limit: the error stays.
  'claude/own-dialogs': 'idle waiting idle thinking success',
  'claude/side-jobs':
    'idle thinking running success thinking running waiting idle thinking error working idle gone idle gone',
  'claude/rate-limit-dialog': 'idle thinking error',
  'pi/user-dialog': 'idle',

  // These dialogs give no signal.
  'codex/mcp-form': 'idle thinking working success',
  'copilot/mcp-form': 'thinking working thinking success',
  'gemini/quota-dialog-stop': 'thinking working thinking error',

  // Work that goes on after a stop is done once, at its real end.
  'claude/stop-hook-slow': 'idle thinking success',
  'claude/stop-hook-blocks-slowly': 'idle thinking success',
  'claude/stop-hook-interrupted': 'idle thinking idle',
  'claude/headless-stop-hook': 'idle thinking success gone',
  'claude/goal': 'idle thinking success',
  'claude/teammate':
    'idle thinking working working+1 running+1 waiting+1 running+1 working+1 working thinking success',
  'claude/background-subagent':
    'idle thinking working working+1 running+1 waiting+1 running+1 working+1 working thinking success',
  'claude/queued-prompt': 'idle thinking success',
  'claude/wake-up': 'idle thinking working idle thinking running success',
  'codex/stop-hook-passes-slowly': 'thinking success',
  'codex/stop-hook-blocks-slowly': 'thinking success',
  'codex/goal-complete': 'idle running thinking working success',
  'codex/queued-prompt': 'thinking success',
  'codex/subagent-outlives': 'thinking working working+1 working',
  'gemini/stop-hook-continues': 'thinking success',
  'gemini/queued-prompt': 'thinking success',
  'copilot/stop-hook-continues': 'thinking success',
  'copilot/autopilot': 'thinking working waiting working thinking working thinking success',
  'copilot/goal': 'thinking working success',
  'copilot/queued-prompt': 'thinking success',
  'copilot/background-agent': 'thinking working working+1 thinking+1 working+1 working thinking success',
  'copilot/agent-asks-after-stop':
    'idle thinking working working+1 thinking+1 working+1 running+1 waiting+1 running+1 working+1 working thinking success',
  'copilot/background-shell': 'idle thinking running thinking success',
  'copilot/scheduled': 'thinking success',
  'copilot/rate-limit': 'thinking error',
  'opencode/plugin-continues-0': 'idle thinking success',
  'opencode/background-subagent': 'idle thinking working working+1 working thinking success',
  'opencode/queued-prompt': 'idle thinking success',
  'opencode2/plugin-continues-0': 'idle thinking success',
  'opencode2/background-subagent-permission':
    'idle thinking working working+1 running+1 waiting+1 running+1 running thinking success',
  'pi/continues-settled-after': 'idle thinking success',
  'pi/follow-up-agent-end': 'idle thinking success',

  // Nothing tells these stops from an end: a background command may be a dev server, and Gemini is silent while a hook decides.
  'claude/background-shell': 'idle thinking running success thinking success',
  'opencode2/background-shell': 'idle thinking running success thinking success',
  'gemini/stop-hook-continues-slow': 'thinking success thinking success',

  // A headless run ends with no goodbye, and a failed one with no word at all.
  'qwen/basic': 'idle thinking testing failed working editing testing passed thinking success',
  'qwen/api-error-headless': 'idle thinking',
  'qwen/approval': 'idle thinking waiting running thinking success',
  // A denial, Esc in a tool and in a reply, two failures that it tells of after its rest, and Esc while it retries.
  'qwen/denial-esc-errors':
    'idle thinking waiting thinking idle thinking waiting running idle thinking idle thinking idle error thinking idle error thinking idle gone',
  'qwen/question-plan-clear':
    'idle thinking waiting working thinking success thinking waiting thinking idle thinking waiting working thinking success gone idle thinking success gone',
  'qwen/subagent-denied':
    'idle thinking waiting working working+1 waiting+1 working+1 working thinking success',
  // Qwen refuses the subagent's request by itself. No hook tells of the turn that takes the subagent's result.
  'qwen/background-subagent':
    'idle thinking working working+1 thinking+1 working+1 waiting+1 working+1 working waiting running working thinking success',
  // Three rounds, and Esc in the last.
  'qwen/goal': 'idle thinking idle',
  'qwen/hook-asks': 'idle thinking testing waiting testing failed thinking success',
  // A slow Stop hook sends it back. On this busy machine, the queued prompt then came too late to be the same work.
  'qwen/stop-hook-queue-compress':
    'idle thinking waiting running thinking success thinking success thinking success working idle gone',
  // Kimi's subagents end with the session's own hooks. It goes on after a denial, and a test that was refused has no verdict.
  'kimi/headless':
    'idle thinking working editing testing passed failed thinking success | idle thinking error',
  'kimi/approve-deny-question-esc-error':
    'idle thinking running waiting running thinking success thinking running waiting running thinking success thinking waiting thinking success thinking idle thinking error',
  'kimi/tests-refused-and-interrupted':
    'thinking testing waiting testing thinking success thinking testing waiting testing idle',
  'kimi/plan': 'idle thinking working editing thinking working waiting working thinking success',
  'kimi/plan-rejected': 'thinking working editing thinking working waiting working idle',
  'kimi/background-question': 'thinking waiting thinking success',
  'kimi/subagents':
    'idle thinking working working+1 running+1 waiting+1 running+1 working+1 working thinking success thinking working working+1 working thinking success thinking working working+1 idle',
  'kimi/background-subagents':
    'thinking working working+1 thinking+1 running+1 waiting+1 running+1 thinking+1 thinking success thinking working working+1 thinking+1 thinking success',
  'kimi/kill-resume-swarm':
    'idle thinking working working+1 working+2 | idle thinking working editing waiting+1 waiting+2 waiting+1 working+1 editing+1 working+1 working thinking success gone',
  'kimi/subagent-0.40': 'idle thinking working thinking working thinking success',
  'kimi/side-question': 'thinking working working+1 thinking+1 thinking success thinking success gone',
  'kimi/queued-prompt': 'thinking success',
  'kimi/goal': 'thinking working thinking success gone',
  'kimi/stop-hook-continues': 'thinking success',
  'kimi/stop-hook-with-a-tool-then-skill-fails': 'idle thinking working thinking success error',
  'kimi/background-shell': 'thinking running waiting running success thinking success',

  // Housekeeping has no row. A run with no log is not housekeeping.
  'codex/memory-job': 'idle thinking success gone',
  'gemini/memory-job': 'idle',
  'qwen/memory-job': 'idle thinking success',
  'codex/exec-ephemeral': 'idle thinking running success gone',

  // Requests that something other than the user answers. Those that show as a wait are over before an alert is due, unless a
  // hook takes 3 s. The user answers the one that Codex's reviewer hands over before it could be known.
  'claude/hook-answers':
    'idle waiting idle thinking running waiting running thinking success thinking running waiting running thinking success thinking running waiting running thinking success thinking running waiting thinking success',
  'codex/auto-review-allow': 'idle thinking running success',
  'codex/auto-review-deny': 'thinking running thinking success',
  'codex/auto-review-switched-on': 'idle thinking running waiting running success',
  'codex/auto-review-hands-over': 'idle thinking running thinking success',
  'codex/hook-allows': 'thinking running waiting running waiting running waiting running success',
  'codex/exec-approval': 'idle thinking running waiting running thinking success gone',
  'gemini/hook-denies': 'thinking running thinking success',
  'copilot/hook-allows-slow': 'thinking running thinking success',
  'copilot/headless-denies': 'idle thinking running waiting thinking success gone',
  'copilot/autopilot-denies':
    'idle thinking running waiting running working running working thinking success',
  'opencode/auto': 'idle thinking running waiting running waiting running waiting running success',
  'opencode2/headless-question': 'idle thinking working waiting working success',
};
