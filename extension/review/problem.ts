import { errorCode } from '../../pets/base/errors';
import type { Problem } from './format';

/** Why a turn gets no diff. */
export class ReviewProblem extends Error {
  readonly problem: Problem;

  constructor(kind: Problem['kind'], detail?: string) {
    super(kind);
    this.problem = { kind, detail };
  }
}

export function problemOf(error: unknown): Problem {
  if (error instanceof ReviewProblem) return error.problem;
  const code = errorCode(error);
  return code === 'ENOSPC' || code === 'EDQUOT' ? { kind: 'disk-full' } : { kind: 'failed', detail: code };
}
