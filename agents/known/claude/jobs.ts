import type { BackgroundJobs } from '../../agent';

export const claudeJobs: BackgroundJobs = {
  attach: (job) => ['attach', job],
  attachedTo: (commandLine) => /claude\S* attach "?([^"]+)/.exec(commandLine)?.[1],
};
