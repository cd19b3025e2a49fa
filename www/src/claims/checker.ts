import { NOT_LOADED, type Reply, type Texts } from "./messages";

/** Gives the worker one check at a time. Of the texts that come meanwhile, only the last is checked. */
export class Checker {
  readonly #onReply: (reply: Reply) => void;
  #worker: Worker | undefined;
  #isBusy = false;
  #waiting: Texts | undefined;

  constructor(onReply: (reply: Reply) => void) {
    this.#onReply = onReply;
  }

  check(texts: Texts): void {
    this.#waiting = this.#isBusy ? texts : undefined;
    if (this.#isBusy) return;
    this.#isBusy = true;
    this.#worker ??= this.#start();
    this.#worker.postMessage(texts);
  }

  /** The next check starts a new worker. */
  stop(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#waiting = undefined;
    this.#isBusy = false;
  }

  #start(): Worker {
    const worker = new Worker(new URL("./check-worker.ts", import.meta.url), { type: "module" });
    const receive = (reply: Reply) => worker === this.#worker && this.#receive(reply);
    worker.addEventListener("message", ({ data }: MessageEvent<Reply>) => receive(data));
    worker.addEventListener("error", ({ message }) =>
      receive({ kind: "failed", what: NOT_LOADED, why: message || "Its script did not arrive." }),
    );
    return worker;
  }

  #receive(reply: Reply): void {
    this.#isBusy = false;
    if (reply.kind === "failed") this.stop();
    else if (this.#waiting) this.check(this.#waiting);
    this.#onReply(reply);
  }
}
