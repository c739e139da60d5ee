/* global byId */
/* exported Engine, CANCELLED */

/** What a job fails with when it is cancelled. */
const CANCELLED = { message: "cancelled" };

/** @returns {Promise<WebAssembly.Module>} */
async function compileEngine() {
  const packed = Uint8Array.from(atob(byId("engine").textContent), (byte) => byte.charCodeAt(0));
  const bytes = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(bytes).arrayBuffer());
}

/** The library in a worker. It does one job at a time, and a new one cancels the last. */
class Engine {
  static compiled = compileEngine();
  static script = URL.createObjectURL(
    new Blob([byId("worker").textContent], { type: "text/javascript" }),
  );

  /** @param {(progress: string | null) => void} tell Gets null when there is nothing to wait for. */
  constructor(tell) {
    this.tell = tell;
    /** @type {((failure: Failure) => void) | null} */
    this.rejectPending = null;
    this.worker = Engine.start();
  }

  /** @returns {Promise<Worker>} */
  static async start() {
    const worker = new Worker(Engine.script);
    worker.postMessage({ module: await Engine.compiled });
    return worker;
  }

  /**
   * @template Result
   * @param {Job} job
   * @param {string} progress What to say while it lasts.
   * @returns {Promise<Answer<Result>>} It fails with a Failure.
   */
  ask(job, progress) {
    this.cancel();
    this.tell(progress);
    return new Promise((resolve, reject) => {
      this.rejectPending = reject;
      /** @param {MessageEvent} event */
      const hear = ({ data }) => {
        if (this.rejectPending !== reject) return;
        if (data.progress) return this.tell(data.progress);
        this.settle();
        if (data.failure) reject(data.failure);
        else resolve(data);
      };
      /** @param {ErrorEvent} event */
      const giveUp = (event) => {
        event.preventDefault();
        const message = `the browser could not finish this, most likely for lack of memory (${event.message}): try a smaller input`;
        if (this.rejectPending === reject) this.cancel({ message });
      };
      this.worker.then(
        (worker) =>
          Object.assign(worker, { onmessage: hear, onerror: giveUp }).postMessage({ job }),
        (error) =>
          this.cancel({
            message: `this browser cannot run the checker (${error}): use one from 2024 or later`,
          }),
      );
    });
  }

  /**
   * Only ending a worker stops its job.
   * @param {Failure} failure
   */
  cancel(failure = CANCELLED) {
    if (!this.rejectPending) return;
    this.rejectPending(failure);
    this.settle();
    this.worker.then((worker) => worker.terminate());
    this.worker = Engine.start();
  }

  settle() {
    this.rejectPending = null;
    this.tell(null);
  }
}
