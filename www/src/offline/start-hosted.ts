// The hosted page's first script. The rest is loaded apart, as an old browser may not even parse it.

import { hasSimd, NO_SIMD, showFailure } from "./browser-check.js";

if (hasSimd()) {
  Promise.all([import("../main.js"), import("./keep-offline.js")]).catch((error) =>
    showFailure(`The site could not be loaded. Please reload the page. (${error})`),
  );
} else showFailure(NO_SIMD);
