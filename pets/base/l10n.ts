type Translate = (message: string, ...args: (string | number)[]) => string;

let translate: Translate = (message, ...args) =>
  message.replace(/\{(\d)\}/g, (mark, index) => String(args[Number(index)] ?? mark));

/** The editor gives its own at activation, so `t` must not be called while a module loads. Elsewhere it is English. */
export function translateWith(translator: Translate): void {
  translate = translator;
}

export const t: Translate = (message, ...args) => translate(message, ...args);
