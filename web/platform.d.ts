// The part of skirmish.d.ts that touches a browser. It must compile without the DOM library too.

/** The instances of a global class, where the program's libraries declare it. */
type Instance<Name extends string, Otherwise = never, Scope = typeof globalThis> =
  Scope extends Record<Name, { prototype: infer Type }> ? Type : Otherwise;

type WasmScope = typeof globalThis extends { WebAssembly: infer Scope } ? Scope : unknown;

// biome-ignore-start lint/correctness/noUnusedVariables: They stand in for globals in wasm-bindgen's part of the file.
type BufferSource = ArrayBufferView | ArrayBuffer;
type RequestInfo = Instance<"Request"> | string;
type Response = Instance<"Response">;
type URL = Instance<"URL">;
// biome-ignore-end lint/correctness/noUnusedVariables: See above.

declare namespace WebAssembly {
  type Memory = Instance<"Memory", { readonly buffer: ArrayBuffer }, WasmScope>;
  type Module = Instance<"Module", object, WasmScope>;
  type Table = Instance<"Table", object, WasmScope>;
}

type Disposal = SymbolConstructor extends { dispose: infer Key extends symbol } ? Record<Key, () => void> : object;

declare const WidgetBase: new () => Disposal;

/** A mounted widget. Call `free()` to take it down. */
export class Widget extends WidgetBase {
  private constructor();
  free(): void;
}

/** Shows the full app, which keeps its state in the page's address. It appears once `app.js` has loaded. */
export function mountApp(root: Instance<"Element">): void;

/** Shows a widget for attributes that are spelt as a link's fragment. It links to the full app at `appUrl`. */
export function mountWidget(root: Instance<"Element">, attributes: string, appUrl: string): Widget;

/** The style sheet for `mountApp` and `mountWidget`. Adopt it, since a strict policy blocks `<style>`. */
export function styles(): string;
