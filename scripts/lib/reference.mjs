// The API reference, which TypeDoc writes from the built package's type declarations.

import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, posix } from "node:path";
import {
  Application,
  Converter,
  ReflectionFlag,
  ReflectionGroup,
  ReflectionKind,
  TSConfigReader,
} from "typedoc";
import { MarkdownTheme, ModuleRouter } from "typedoc-plugin-markdown";
import { publicModules } from "./public-modules.mjs";
import { root, stop } from "./run.mjs";

/** @typedef {import("typedoc").DeclarationReflection} Declaration */

const PLUGINS = {
  plugin: ["typedoc-plugin-markdown", "typedoc-plugin-missing-exports"],
  placeInternalsInOwningModule: true,
};

/** @type {import("typedoc").TypeDocOptions & import("typedoc-plugin-markdown").PluginOptions} */
const OPTIONS = {
  tsconfig: join(root, "tsconfig.base.json"),
  excludeExternals: true,
  skipErrorChecking: true,
  disableSources: true,
  logLevel: "Warn",
  readme: "none",
  sort: ["source-order"],
  groupOrder: ["Constructors", "Properties", "Accessors", "Methods"],
  hidePageHeader: true,
  hideBreadcrumbs: true,
  expandObjects: true,
  expandParameters: true,
  parametersFormat: "none",
  classPropertiesFormat: "table",
  interfacePropertiesFormat: "table",
  typeAliasPropertiesFormat: "table",
  typeDeclarationFormat: "table",
  propertyMembersFormat: "table",
  tableColumnSettings: { hideInherited: true, hideModifiers: true, hideOverrides: true },
};

const SECTIONS = {
  Functions: ReflectionKind.Function,
  Classes: ReflectionKind.Class,
  Constants: ReflectionKind.Variable,
  Types: ReflectionKind.Interface | ReflectionKind.TypeAlias | ReflectionKind.Reference,
};

/** A page for each module. Members get no anchor, so that `#entropy` is the type and never the getter. */
class Router extends ModuleRouter {
  /** @override @param {Declaration} module */
  getIdealBaseName(module) {
    return posix.basename(module.name);
  }

  /** @override @param {Declaration} target @param {Declaration} page */
  buildAnchors(target, page) {
    if (!target.parent?.kindOf(ReflectionKind.Module)) return;
    // The page's title has the first claim to an anchor.
    const suffix = target.name.toLowerCase() === page.name ? "-1" : "";
    const anchor = target.name.toLowerCase() + suffix;
    this.anchors.set(target, anchor);
    this.fullUrls.set(target, `${this.fullUrls.get(page)}#${anchor}`);
  }
}

/** Leaves out the "Returns" sections, which repeat the signatures. */
class Theme extends MarkdownTheme {
  /** @override @type {MarkdownTheme["getRenderContext"]} */
  getRenderContext(page) {
    const context = super.getRenderContext(page);
    context.partials.signatureReturns = () => "";
    return context;
  }
}

/**
 * Sorts a module's declarations into sections, each of which begins with an index.
 * @param {Declaration} module
 * @param {Set<Declaration>} exported
 */
function arrange(module, exported) {
  const sorted = module.children?.toSorted((a, b) => a.name.localeCompare(b.name, "en")) ?? [];
  // The word would stand in the heading, and so in its anchor.
  for (const child of sorted) child.setFlag(ReflectionFlag.Abstract, false);
  /** @type {(title: string, belongs: (child: Declaration) => boolean) => ReflectionGroup} */
  const section = (title, belongs) => {
    const children = sorted.filter(belongs);
    return Object.assign(new ReflectionGroup(title, module), {
      children,
      description: children.flatMap((target, at) => [
        { kind: "inline-tag", tag: "@link", text: target.name, target },
        { kind: "text", text: at < children.length - 1 ? ", " : "" },
      ]),
    });
  };
  module.groups = [
    ...Object.entries(SECTIONS).map(([title, kind]) =>
      section(title, (child) => exported.has(child) && child.kindOf(kind)),
    ),
    section("Types that are not exported", (child) => !exported.has(child)),
  ].filter(({ children }) => children.length > 0);
}

/** @returns {Promise<Record<string, string>>} The Markdown of each page, by its path. */
export async function referencePages() {
  const modules = publicModules();
  const entryPoints = modules.map(({ types }) => types.replaceAll("\\", "/"));
  const out = mkdtempSync(join(tmpdir(), "policygraph-reference-"));
  const app = await Application.bootstrapWithPlugins(
    { ...PLUGINS, ...OPTIONS, entryPoints, out, router: "ours", theme: "ours" },
    [new TSConfigReader()],
  );
  // Only what the entry points reach is read.
  app.options.setCompilerOptions(entryPoints, app.options.getCompilerOptions(app.logger), []);
  app.renderer.defineRouter("ours", Router);
  app.renderer.defineTheme("ours", Theme);

  const exported = new Set();
  // It runs before the plugin adds what is not exported, and before the modules are sorted.
  const noteExports = (/** @type {import("typedoc").Context} */ { project }) =>
    project.children?.forEach((module, at) => {
      module.name = modules[at]?.module ?? module.name;
      for (const child of module.children ?? []) exported.add(child);
    });
  app.converter.on(Converter.EVENT_RESOLVE_BEGIN, noteExports, Number.POSITIVE_INFINITY);
  const project = (await app.convert()) ?? stop("TypeDoc could not read the type declarations");
  for (const module of project.children ?? []) arrange(module, exported);
  await app.generateOutputs(project);

  const files = modules.map(({ module }) => `${posix.basename(module)}.md`);
  const pages = files.map((file) => [
    `docs/reference/${file}`,
    readFileSync(join(out, file), "utf8"),
  ]);
  rmSync(out, { recursive: true });
  return Object.fromEntries(pages);
}
