// What Vite lets a module import, apart from other modules.

declare module "*.css";
