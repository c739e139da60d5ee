// Runs the engine off the main thread. It follows wasm-bindgen's glue in one script.
/* global wasm_bindgen */
/* exported host */

/** To read a file at all takes long, so it is read in large blocks. */
const BLOCK_BYTES = 4 << 20;

/** What `src/host.rs` calls. */
const host = {
  /** @type {Blob[]} */
  blobs: [],
  /** @type {Map<string, Blob>} */
  files: new Map(),
  /** The block that was read last. */
  block: { index: -1, start: 0, bytes: new Uint8Array() },

  /** @type {(index: number, position: number, buffer: Uint8Array) => number} */
  read(index, position, buffer) {
    const start = position - (position % BLOCK_BYTES);
    if (host.block.index !== index || host.block.start !== start) {
      const blob = host.blobs[index].slice(start, start + BLOCK_BYTES);
      host.block = {
        index,
        start,
        bytes: new Uint8Array(new FileReaderSync().readAsArrayBuffer(blob)),
      };
    }
    const piece = host.block.bytes.subarray(position - start, position - start + buffer.length);
    buffer.set(piece);
    return piece.length;
  },

  /** @type {(name: string, bytes: Uint8Array<ArrayBuffer>) => void} */
  deliver(name, bytes) {
    host.files.set(name, new Blob([bytes]));
  },

  /** @param {string} progress */
  tell(progress) {
    postMessage({ progress });
  },
};

onmessage = ({ data: { module, job } }) => {
  if (module) return wasm_bindgen.initSync({ module });
  Object.assign(host, { blobs: [], files: new Map(), block: { index: -1 } });
  /** @type {(key: string, value: unknown) => unknown} */
  const byIndex = (_, value) =>
    value instanceof Blob ? { index: host.blobs.push(value) - 1, size: value.size } : value;
  const answer = JSON.parse(wasm_bindgen.answer(JSON.stringify(job, byIndex)));
  postMessage({ ...answer, files: host.files });
};
