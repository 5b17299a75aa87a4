/** One line of the doctor's report. */
export interface Check {
  status: 'ok' | 'info' | 'warn' | 'fail';
  detail: string;
  cure?: string;
}
