import { isDeepStrictEqual } from 'node:util';
import type { Node } from 'jsonc-parser';
import { lineAt } from '../../../pets/base/plain-text';
import { MANAGED_FLAG, petInArguments } from '../../launcher/commands';
import type { HooksEntry, Json, JsonObject } from '../entries';
import { take } from '../memo';
import type { EditContext, Format } from './format';
import {
  type JsonPath,
  memberOf,
  nodeAt,
  plainValue,
  repeatedKeyIn,
  stringsIn,
  valueNode,
} from './json-document';
import { addMember, deleteMember } from './json-edit';
import { replaceValue } from './json-text';

const rootOf = ({ atRoot }: HooksEntry): string[] => (atRoot ? [] : ['hooks']);

interface OurHook {
  event: string;
  path: JsonPath;
  node: Node;
  /** The user has put hooks of their own in the same group. */
  sharesGroup: boolean;
}

/** The desktop app's hooks carry the same flag, but not our launcher, and so are left alone. */
function findOurs(text: string, entry: HooksEntry, { namesLauncher }: EditContext): OurHook[] {
  const { target, events } = entry;
  const isOurs = (node: Node): boolean =>
    stringsIn(node).some((line) => line.includes(MANAGED_FLAG) && namesLauncher(line));
  for (const event of Object.keys(events)) nodeAt(text, target, [...rootOf(entry), event], 'array');
  return (nodeAt(text, target, rootOf(entry), 'object')?.children ?? []).flatMap((property) => {
    const event = String(property.children?.[0]?.value);
    const list = valueNode(property);
    return (list.type === 'array' ? (list.children ?? []) : []).flatMap((node, index): OurHook[] => {
      if (!isOurs(node)) return [];
      const group = memberOf(text, node, 'hooks');
      const members = group ? (valueNode(group).children ?? []) : [];
      if (members.every(isOurs))
        return [{ event, path: [...rootOf(entry), event, index], node, sharesGroup: false }];
      return members.flatMap((member, position) =>
        isOurs(member)
          ? [
              {
                event,
                path: [...rootOf(entry), event, index, 'hooks', position],
                node: member,
                sharesGroup: true,
              },
            ]
          : [],
      );
    });
  });
}

function hasAnyHooks(text: string, entry: HooksEntry): boolean {
  return (nodeAt(text, entry.target, rootOf(entry))?.children ?? []).some(
    (property) => valueNode(property).children?.length,
  );
}

function wantedFor({ sharesGroup }: OurHook, item: JsonObject): Json {
  return (sharesGroup && Array.isArray(item.hooks) && item.hooks[0]) || item;
}

function isAsWanted(text: string, hook: OurHook, item: JsonObject | undefined): boolean {
  return (
    item !== undefined &&
    !repeatedKeyIn(text, hook.node) &&
    isDeepStrictEqual(plainValue(hook.node), wantedFor(hook, item))
  );
}

/** Removes from the end, so that the paths of those still to go stay true. */
function removeAll(text: string, entry: HooksEntry, hooks: OurHook[], { memo }: EditContext): string {
  return hooks.reduceRight((edited, { path }) => deleteMember(edited, entry.target, path, memo), text);
}

export const hooksFormat: Format<HooksEntry> = {
  inspect(text, entry, context) {
    const hooks = findOurs(text, entry, context);
    if (!hooks[0]) return { status: 'not-installed' };
    const matches = (found: string, wanted: HooksEntry): boolean =>
      this.install(found, wanted, { ...context, memo: {} }) === found;
    const { earlier, events, details = [] } = entry;
    const isCurrent = matches(text, entry);
    const hasWhatIsNeeded = (): boolean =>
      matches(
        removeAll(
          text,
          entry,
          hooks.filter(({ event }) => details.includes(event)),
          { ...context, memo: {} },
        ),
        {
          ...entry,
          events: Object.fromEntries(Object.entries(events).filter(([event]) => !details.includes(event))),
          skipsLater: true,
          earlier: earlier && { ...earlier, isAsGood: true },
        },
      );
    const commands = hooks
      .flatMap(({ node }) => stringsIn(node))
      .filter((line) => line.includes(MANAGED_FLAG));
    const [conflict] = hooks.flatMap(({ node }) => repeatedKeyIn(text, node) ?? []);
    return (
      conflict ?? {
        status: isCurrent ? 'installed' : 'outdated',
        stillWorks: isCurrent || hasWhatIsNeeded(),
        isEarlier: hooks.some((hook) => isAsWanted(text, hook, earlier?.events[hook.event])),
        line: lineAt(text, hooks[0].node.offset),
        isOurs: true,
        pet: petInArguments(commands.flatMap((command) => command.split(/[\s;]/))),
      }
    );
  },

  /** An entry is updated where it stands: Codex ties the user's trust to its position. */
  install(original, entry, context) {
    const { target, events, requires = {}, later = [], skipsLater, earlier } = entry;
    let text = original;
    for (const [key, value] of Object.entries(requires)) {
      if (nodeAt(text, target, [key]) || hasAnyHooks(text, entry)) continue;
      text = addMember(text, target, [], key, value, context.memo);
      context.memo[`required:${key}`] = '';
    }
    let ours = findOurs(text, entry, context);
    for (const [event, item] of Object.entries(events)) {
      const hook = ours.find((found) => found.event === event);
      const isGood =
        hook &&
        (isAsWanted(text, hook, item) ||
          (earlier?.isAsGood && isAsWanted(text, hook, earlier.events[event])));
      if (hook ? isGood : skipsLater && later.includes(event)) continue;
      text = hook
        ? replaceValue(text, hook.node, wantedFor(hook, item))
        : addMember(text, target, [...rootOf(entry), event], undefined, item, context.memo);
      ours = findOurs(text, entry, context);
    }
    const surplus = ours.filter(
      ({ event }, index, all) =>
        !Object.hasOwn(events, event) || all.findIndex((other) => other.event === event) !== index,
    );
    return removeAll(text, entry, surplus, context);
  },

  remove(original, entry, context) {
    let text = removeAll(original, entry, findOurs(original, entry, context), context);
    for (const key of Object.keys(entry.requires ?? {})) {
      const wasAdded = take(context.memo, `required:${key}`) !== undefined;
      if (wasAdded && !hasAnyHooks(text, entry)) text = deleteMember(text, entry.target, [key], context.memo);
    }
    return text;
  },
};
