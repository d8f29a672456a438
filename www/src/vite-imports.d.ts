// What Vite lets a module import, apart from other modules.

declare module "*.css";

declare module "*?url" {
  const address: string;
  export default address;
}

declare module "*?worker&inline" {
  const InlineWorker: new () => Worker;
  export default InlineWorker;
}
