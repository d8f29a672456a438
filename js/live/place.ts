import { PolicyGraphError, wrap } from "../errors.js";

/** Where a run has got to, so that an error can say so. */
export class Place {
  episode = 0;
  step = 0;

  /** Calls the user's code. */
  async call<Result>(who: string, work: () => Result): Promise<Awaited<Result>> {
    try {
      return await work();
    } catch (cause) {
      throw wrap("callback", `${who} threw`, cause);
    }
  }

  /** Runs an episode, and puts its number and step in front of any fault. */
  async during(episode: number, work: () => Promise<void>): Promise<void> {
    this.episode = episode;
    this.step = 0;
    try {
      await work();
    } catch (error) {
      if (!(error instanceof PolicyGraphError) || error.code === "cancelled") throw error;
      const message = `episode ${episode}, step ${this.step}: ${error.message}`;
      throw new PolicyGraphError(error.code, message, { cause: error.cause });
    }
  }
}
