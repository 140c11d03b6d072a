// Each change republishes the graph, which can take seconds. So decisions wait here, and go to the server in batches.
import { api } from "./server.js";

const LARGEST_BATCH = 200;

export class Outbox {
  #waiting = [];
  #isSending = false;

  /** A change is `{decision}`. It gets `isSaved`, and is passed to `onFailure` if the server refuses it. */
  constructor({ onChange, onFailure, onEmpty }) {
    Object.assign(this, { onChange, onFailure, onEmpty });
    addEventListener("beforeunload", (event) => this.#waiting.length && event.preventDefault());
  }

  get isBusy() {
    return this.#isSending;
  }

  add(change) {
    this.#waiting.push(change);
    if (!this.#isSending) this.#sendAll();
  }

  undo(change) {
    if (this.#waiting.includes(change)) this.#waiting.splice(this.#waiting.indexOf(change), 1);
    else this.add({ undoes: change });
  }

  async #sendAll() {
    this.#isSending = true;
    while (this.#waiting.length) {
      this.onChange();
      const end = this.#waiting.findIndex((change, at) => change.undoes || at === LARGEST_BATCH);
      await this.#send(this.#waiting.splice(0, end < 0 ? Infinity : Math.max(end, 1)));
    }
    this.#isSending = false;
    this.onEmpty();
  }

  async #send(batch) {
    const [{ undoes }] = batch;
    try {
      if (!undoes) {
        const saved = await api("decisions", { method: "POST", json: { decisions: batch.map((one) => one.decision) } });
        batch.forEach((change, at) => Object.assign(change, { decision: saved[at].decision, isSaved: true }));
      } else if (undoes.isSaved) {
        await api("decisions", { method: "DELETE", query: { decision: undoes.decision } });
      }
    } catch (error) {
      // The server takes all or none, and one decision that no longer applies must not cost the others.
      const mayBeOne = batch.length > 1 && [400, 422].includes(error.status);
      for (const change of batch) await (mayBeOne ? this.#send([change]) : this.onFailure(change, error));
    }
  }
}
