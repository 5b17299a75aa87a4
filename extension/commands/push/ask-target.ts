import { type QuickPickItem, window } from 'vscode';
import { t } from '../../../pets/base/l10n';
import { addressProblem, type PushFormat, type PushTarget } from '../../window/push-target';
import { LATER_STEP } from '../later-step';

interface Service extends QuickPickItem {
  format: PushFormat;
  example: string;
}

function services(): Service[] {
  const webhook = t("The webhook's address");
  return [
    {
      format: 'ntfy',
      label: 'ntfy',
      description: t('To your phone, through ntfy.sh or your own server'),
      example: 'https://ntfy.sh/a-topic-nobody-can-guess',
    },
    {
      format: 'slack',
      label: t('Slack, Mattermost or Google Chat'),
      description: t('An incoming webhook'),
      example: webhook,
    },
    { format: 'discord', label: 'Discord', description: t("A channel's webhook"), example: webhook },
    {
      format: 'json',
      label: t('Another webhook'),
      description: t('JSON with session, reason and message'),
      example: webhook,
    },
  ];
}

export async function askTarget(): Promise<PushTarget | undefined> {
  const title = t('Set Push Address');
  const service = await window.showQuickPick(services(), {
    ...LATER_STEP,
    title,
    placeHolder: t('Where should a wait go when you have not seen it?'),
  });
  if (!service) return undefined;
  const targetOf = (typed: string): PushTarget => ({ url: typed.trim(), format: service.format });
  const typed = await window.showInputBox({
    ...LATER_STEP,
    title,
    password: true,
    placeHolder: service.example,
    prompt: t("It is sent a session's name, which is often that of its folder or branch, and why it waits."),
    validateInput: (text) => addressProblem(targetOf(text)),
  });
  return typed === undefined ? undefined : targetOf(typed);
}
