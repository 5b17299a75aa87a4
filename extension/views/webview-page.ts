import { randomBytes } from 'node:crypto';
import { env, Uri, type Webview } from 'vscode';
import { mapValues } from '../../pets/base/json';
import type { Machine } from '../../pets/base/machine';
import { BUILT_IN_PETS, FIRST_PET, type Pet } from '../../pets/pet';
import { petFolders } from '../../pets/store/store';
import type { PetArt } from '../../webview/appearance';

/** A webview that may load our own files and pets' images, and nothing else. */
export class WebviewPage {
  private readonly bundles: Uri;

  constructor(
    private readonly webview: Webview,
    extension: Uri,
    machine: Machine,
    name: 'stage' | 'gallery' | 'hatch',
    title: string,
  ) {
    this.bundles = Uri.joinPath(extension, 'dist');
    const folders = petFolders(machine).map(({ folder }) => Uri.file(folder));
    webview.options = {
      enableScripts: true,
      enableForms: false,
      localResourceRoots: [this.bundles, ...folders],
    };
    const nonce = randomBytes(16).toString('hex');
    const policy = `default-src 'none'; img-src ${webview.cspSource} data:; style-src ${webview.cspSource}; script-src 'nonce-${nonce}'`;
    const escaped = (text: string): string =>
      text.replace(/[<&"]/g, (character) => `&#${character.charCodeAt(0)};`);
    webview.html = `<!doctype html>
<html lang="${escaped(env.language)}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escaped(title)}</title>
<link rel="stylesheet" href="${this.address(`webview/${name}.css`)}">
</head>
<body><script nonce="${nonce}" src="${this.address(`webview/${name}.js`)}"></script></body>
</html>`;
  }

  get props(): string {
    return this.address('media/props');
  }

  /** `generation` makes the page load a pack again after it was replaced. */
  artOf({ id, displayName: name, sheet, image, drawings }: Pet, generation: number): PetArt {
    const stored = (file: string): string => `${this.webview.asWebviewUri(Uri.file(file))}?${generation}`;
    if (image) return { id, name, sheet, image: stored(image), ...(drawings && mapValues(drawings, stored)) };
    // The hub may be a later release, with built-in pets that this one lacks.
    const drawn = BUILT_IN_PETS.some((pet) => pet.id === id) ? id : FIRST_PET.id;
    return {
      id,
      name,
      sheet,
      image: this.address(`pets/${drawn}/spritesheet.webp`),
      vector: this.address(`media/art/${drawn}.svg`),
      asleep: this.address(`media/art/${drawn}-asleep.svg`),
      hasRoomForProp: true,
    };
  }

  private address(file: string): string {
    return this.webview.asWebviewUri(Uri.joinPath(this.bundles, file)).toString();
  }
}
