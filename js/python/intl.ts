// QuickJS has no `Intl`. The build puts this in its place, for `canvas/words.ts`.

export class NumberFormat {
  format(integer: number): string {
    return String(integer).replace(/\B(?=(\d{3})+$)/g, ",");
  }
}

export class ListFormat {
  format(items: Iterable<string>): string {
    const list = [...items];
    return list.length < 2 ? list.join() : `${list.slice(0, -1).join(", ")} and ${list.at(-1)}`;
  }
}
