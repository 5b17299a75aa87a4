/** Small drawing vocabulary. Every function returns SVG markup, so drawings compose as strings. */
import { hash } from './hash';

export type Point = readonly [x: number, y: number];

/** One weight for every silhouette, so that the pets look like one family. */
export const OUTLINE_WIDTH = 3.4;

export interface Placement {
  readonly at?: Point;
  readonly rotate?: number;
  readonly scale?: number | Point;
}

export interface Material {
  readonly light: string;
  readonly base: string;
  readonly shade: string;
  readonly outline: string;
}

export function round(value: number): number {
  return Math.round(value * 100) / 100;
}

export function place({ at, rotate, scale }: Placement, ...children: string[]): string {
  const steps: string[] = [];
  if (at && (at[0] !== 0 || at[1] !== 0)) steps.push(`translate(${at.map(round).join(' ')})`);
  if (rotate) steps.push(`rotate(${round(rotate)})`);
  if (scale !== undefined) steps.push(`scale(${[scale].flat().map(round).join(' ')})`);
  const content = children.join('');
  return steps.length > 0 ? `<g transform="${steps.join(' ')}">${content}</g>` : content;
}

export function fade(opacity: number, ...children: string[]): string {
  // Not group opacity, which would cost the browser an offscreen layer for each use.
  return `<g fill-opacity="${opacity}" stroke-opacity="${opacity}">${children.join('')}</g>`;
}

export function fill(path: string, colour: string): string {
  return `<path d="${path}" fill="${colour}"/>`;
}

export function line(path: string, colour: string, width: number = OUTLINE_WIDTH): string {
  return `<path d="${path}" stroke="${colour}" stroke-width="${round(width)}"/>`;
}

export function outlined(
  path: string,
  colour: string,
  outline: string,
  width: number = OUTLINE_WIDTH,
): string {
  return `<path d="${path}" fill="${colour}" stroke="${outline}" stroke-width="${width}"/>`;
}

export function dot(x: number, y: number, radius: number, colour: string): string {
  return `<circle cx="${round(x)}" cy="${round(y)}" r="${round(radius)}" fill="${colour}"/>`;
}

function idFor(content: string): string {
  return `a${hash(content).toString(16).padStart(8, '0')}`;
}

export function clip(path: string, ...children: string[]): string {
  const id = idFor(path);
  const definition = `<defs><clipPath id="${id}"><path d="${path}"/></clipPath></defs>`;
  return `${definition}<g clip-path="url(#${id})">${children.join('')}</g>`;
}

export function gradient(path: string, top: string, bottom: string): string {
  const id = idFor(top + bottom);
  const stops = `<stop stop-color="${top}"/><stop offset=".75" stop-color="${bottom}"/>`;
  const definition = `<defs><linearGradient id="${id}" x2="0" y2="1">${stops}</linearGradient></defs>`;
  return definition + fill(path, `url(#${id})`);
}

/** A patch of colour that fades out at its edge. */
export function smudge(path: string, colour: string): string {
  const id = idFor(`smudge${colour}`);
  const stops = `<stop offset=".42" stop-color="${colour}"/><stop offset="1" stop-color="${colour}" stop-opacity="0"/>`;
  return `<defs><radialGradient id="${id}">${stops}</radialGradient></defs>${fill(path, `url(#${id})`)}`;
}

/** An outlined shape lit from the top left, with markings that stay inside it and share its shadow. */
export function solid(path: string, material: Material, ...markings: string[]): string {
  const crescent = `<path d="M-300-300H300V300H-300Z${path}" fill-rule="evenodd" fill="${material.shade}" fill-opacity=".3" transform="translate(-2.5 -5.5)"/>`;
  return (
    gradient(path, material.light, material.base) +
    clip(path, ...markings, crescent) +
    line(path, material.outline)
  );
}

/** Wraps a drawing as a file, keeping one copy of each definition that the helpers left inline. */
export function svgDocument(width: number, height: number, drawing: string): string {
  const definitions = new Set<string>();
  const body = drawing.replace(/<defs>(.*?)<\/defs>/g, (_match: string, definition: string): string => {
    definitions.add(definition);
    return '';
  });
  const defs = definitions.size > 0 ? `<defs>${[...definitions].join('')}</defs>` : '';
  return (
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}"` +
    ` fill="none" stroke-linecap="round" stroke-linejoin="round">${defs}${body}</svg>\n`
  );
}
