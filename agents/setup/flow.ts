import { errorMessage, PetError } from '../../pets/base/errors';
import { t } from '../../pets/base/l10n';
import { ensureRuntime } from '../launcher/runtime';
import { applySetup } from './apply';
import type { FileChange } from './drafts';
import type { PartReport, Plan } from './plan';
import { findRemovals } from './removals';
import type { SetupEnv } from './scope';
import { planSetup, requireUnblocked, type SetupRequest } from './setup';

/** Connecting and disconnecting: plan, ask, write. The CLI and the editor differ only in how they ask and report. */

/** Is also given an empty list. Nothing is written unless it gives true. */
type Consent = (changes: FileChange[]) => Promise<boolean>;

interface SetupQuestions {
  consent: Consent;
  /** Replace what is in the way, go on without the blocked parts, or stop. Without it, a blocker is an error. */
  wayPast?(blockers: PartReport[], freeParts: SetupRequest['parts']): Promise<'replace' | 'skip' | undefined>;
}

/** The plan that was carried out, or undefined when the user stopped it. */
export async function changeSetup(
  env: SetupEnv,
  request: SetupRequest,
  { consent, wayPast }: SetupQuestions,
): Promise<Plan | undefined> {
  const plan = planSetup(env, request);
  if (wayPast && plan.blockers.length > 0) {
    const parts = request.parts.filter((id) => !plan.blockers.some(({ part }) => part === id));
    const way = await wayPast(plan.blockers, parts);
    return (
      way &&
      changeSetup(env, way === 'replace' ? { ...request, force: true } : { ...request, parts }, { consent })
    );
  }
  requireUnblocked(env, plan);
  if (!(await consent(plan.changes))) return undefined;
  if (request.action === 'install') await ensureRuntime(env);
  return applySetup(env, request);
}

/** False when the user stopped it. One agent's trouble does not keep the others connected: it is thrown at the end. */
export async function disconnectAll(
  env: SetupEnv,
  openProjects: string[],
  consent: Consent,
): Promise<boolean> {
  const { requests, problems } = findRemovals(env, openProjects);
  if (!(await consent(requests.flatMap((request) => planSetup(env, request).changes)))) return false;
  const failures = new Set(problems);
  for (const request of requests)
    await applySetup(env, request).catch((error: unknown) => failures.add(errorMessage(error)));
  if (failures.size === 0) return true;
  throw new PetError('setup_refused', [t('Some entries could not be removed.'), ...failures].join('\n'));
}
