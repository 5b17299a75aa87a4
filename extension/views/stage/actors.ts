import { agentLabel } from '../../../agents/registry';
import { t } from '../../../pets/base/l10n';
import { plainText } from '../../../pets/base/plain-text';
import type { Pet } from '../../../pets/pet';
import type { PetArt } from '../../../webview/appearance';
import type { ActorView, StageView } from '../../../webview/stage/messages';
import type { Row, ShownRole, WindowModel } from '../../window/model';
import { subagentsText } from '../sessions/text';
import { reactionWords } from '../wording';
import { bubbleOf } from './bubble';

/** What the stage is told of each of its pets. */

export function actorKeyOf({ key, pet }: ShownRole): string {
  return key ?? pet.id;
}

export function actorsOf(model: WindowModel, artOf: (pet: Pet) => PetArt, now: number): ActorView[] {
  const figureOf = (role: ShownRole): Pick<ActorView, 'key' | 'pet' | 'petName'> => ({
    key: actorKeyOf(role),
    pet: artOf(role.pet),
    petName: role.pet.isNamed ? role.pet.displayName : undefined,
  });
  if (model.isPaused)
    return model.cast.slice(0, 1).map((role) => ({
      ...figureOf(role),
      reaction: 'idle',
      caption: t('Paused'),
      tag: { name: role.pet.displayName, state: t('Paused') },
      subagents: 0,
      description: `${role.pet.displayName}: ${t('Paused')}`,
    }));
  return model.onStage.map((role) => {
    const row = model.row(role.session);
    const bubble = bubbleOf(role, row, now);
    // A visitor that speaks for a session leaves the subagents with that session's own pet.
    const parent = model.settings.stage === 'each' && row?.pet === role.pet.id ? row : undefined;
    return {
      ...figureOf(role),
      ...bubble,
      reaction: role.pose,
      cue: role.cueAt,
      tag: { ...namesOf(role, row), state: bubble.pill?.label ?? restingWord(row) },
      subagents: parent?.subagents ?? 0,
      description: [bubble.description, parent && subagentsText(parent)].filter(Boolean).join('. '),
    };
  });
}

function namesOf({ who, pet }: ShownRole, row: Row | undefined): { name: string; agent?: string } {
  const named = who ?? row;
  if (!named) return { name: pet.displayName };
  const agent = plainText(agentLabel(named.agent), 40);
  return named.label === named.agent ? { name: agent } : { name: named.label, agent };
}

function restingWord(row: Row | undefined): string {
  if (!row) return '';
  if (row.noNewsSince !== undefined) return t('No news');
  if (row.suspended) return t('Suspended');
  return row.state ? reactionWords().idle : t('Unknown');
}

export function stageText(): StageView['text'] {
  return {
    more: t('List all sessions'),
    waiting: t('{0} waiting', '{0}'),
    ball: t('Throw the ball'),
    keys: t('Enter: go to the agent · P: pet · L: lift · B: ball'),
    carrying: t('Arrows: carry · L: drop'),
  };
}
