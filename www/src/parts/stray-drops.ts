// Files that are dropped on any other page are opened by Your data, and not by the browser.

let waiting: File[] = [];

export function forwardStrayDrops(): void {
  const listener = (event: DragEvent) => {
    if (document.body.dataset.page === "data") return;
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (event.type !== "drop") return;
    waiting = [...event.dataTransfer.files];
    location.assign("#page=data");
  };
  addEventListener("dragover", listener);
  addEventListener("drop", listener);
}

export function takeStrayDrop(): File[] {
  return waiting.splice(0);
}
