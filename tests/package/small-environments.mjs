// An environment of each shape. They use only integers, so every JavaScript engine plays them alike.

/** One agent on a 5 × 5 grid, with the mask in the info. The far corner ends the episode. */
export class Maze {
  static actions = ["east", "south", "west", "north"];
  name = "Maze";
  actionSpace = { n: 4 };

  reset({ seed }) {
    [this.x, this.y, this.time] = [seed % 4, seed % 3, 0];
    return [[this.x, this.y], this.#info()];
  }

  step(action) {
    this.x += [1, 0, -1, 0][action];
    this.y += [0, 1, 0, -1][action];
    const arrived = this.x + this.y === 8;
    return [[this.x, this.y], arrived ? 20 : -1, arrived, ++this.time === 12, this.#info()];
  }

  #info() {
    return { action_mask: [this.x < 4, this.y < 4, this.x > 0, this.y > 0] };
  }
}

/** Two agents move at once, and each leaves at the finish. The tortoise may not leap. */
export class Race {
  possibleAgents = ["hare", "tortoise"];
  actionSpace = () => ({ n: 3 });

  reset({ seed }) {
    this.agents = [...this.possibleAgents];
    [this.at, this.time] = [{ hare: 0, tortoise: seed % 4 }, 0];
    return [this.#observations(), this.#infos()];
  }

  step(actions) {
    for (const name of this.agents) this.at[name] += actions[name];
    const timeIsUp = ++this.time === 15;
    const finished = this.#each((name) => this.at[name] >= 7);
    const truncated = this.#each(() => timeIsUp);
    const result = [this.#observations(), actions, finished, truncated, this.#infos()];
    this.agents = this.agents.filter((name) => !finished[name] && !timeIsUp);
    return result;
  }

  #each = (value) => Object.fromEntries(this.agents.map((name) => [name, value(name)]));
  #infos = () => this.#each((name) => ({ action_mask: [1, 1, name === "hare"] }));
  #observations = () =>
    this.#each((name) => ({ at: this.at[name], lead: Math.sign(this.at.hare - this.at.tortoise) }));
}

/** Two agents take one to three stones in turn, with the mask in the observation. The last one wins. */
export class Nim {
  possibleAgents = ["first", "second"];
  actionSpace = () => ({ n: 3 });

  reset({ seed }) {
    this.agents = [...this.possibleAgents];
    [this.left, this.agentSelection, this.winner] = [9 + (seed % 8), "first", null];
  }

  last() {
    const { left, winner } = this;
    const reward = winner === this.agentSelection ? 3 : -1;
    const observation = { left, action_mask: [left > 0, left > 1, left > 2] };
    return [observation, winner ? reward : 0, left === 0, false, {}];
  }

  step(action) {
    const mover = this.agentSelection;
    if (action === null) this.agents = this.agents.filter((name) => name !== mover);
    else {
      this.left -= action + 1;
      if (this.left === 0) this.winner = mover;
    }
    this.agentSelection = this.possibleAgents.find((name) => name !== mover);
  }
}
