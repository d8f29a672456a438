// A part that is fetched on demand imports its own style sheet.
declare module "*.css";
