// What wasm-bindgen's glue gives the worker.

declare const wasm_bindgen: {
  initSync(options: { module: WebAssembly.Module }): unknown;
  answer(request: string): string;
};
